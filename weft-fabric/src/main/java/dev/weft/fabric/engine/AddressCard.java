package dev.weft.fabric.engine;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a peer must know before its first frame. In network byte order:
 *
 * <pre>
 *  version 1 | first allowance 8 | transports 1 | for each: name (UTF) | length 2 | address
 * </pre>
 */
record AddressCard(long firstAllowance, Map<String, byte[]> transports) {
  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeByte(Frames.VERSION);
      out.writeLong(firstAllowance);
      out.writeByte(transports.size());
      for (Map.Entry<String, byte[]> transport : transports.entrySet()) {
        out.writeUTF(transport.getKey());
        out.writeShort(transport.getValue().length);
        out.write(transport.getValue());
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  static AddressCard decode(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    int version = in.readUnsignedByte();
    if (version != Frames.VERSION) {
      throw new IOException(
          "it speaks version " + version + " of the protocol, not " + Frames.VERSION);
    }
    long firstAllowance = in.readLong();
    Map<String, byte[]> transports = new LinkedHashMap<>();
    for (int count = in.readUnsignedByte(); count > 0; count--) {
      String name = in.readUTF();
      byte[] address = new byte[in.readUnsignedShort()];
      in.readFully(address);
      transports.put(name, address);
    }
    return new AddressCard(firstAllowance, transports);
  }
}
