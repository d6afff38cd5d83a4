package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.Endpoint;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** The address of an endpoint that has only TCP, read and written as docs/wire.md says. */
record Card(long id, TcpAddress tcp) {
  private static final String PREFIX = "weft1:";

  static Card of(Endpoint endpoint) throws IOException {
    byte[] bytes = Base64.getUrlDecoder().decode(endpoint.address().substring(PREFIX.length()));
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    long id = in.readLong();
    in.skipNBytes(1 + Long.BYTES);
    Map<String, byte[]> transports = new HashMap<>();
    for (int count = in.readByte(); count > 0; count--) {
      transports.put(in.readUTF(), in.readNBytes(in.readShort()));
    }
    return new Card(id, TcpAddress.decode(transports.get("tcp")));
  }

  InetSocketAddress place() {
    return tcp.places().getFirst();
  }

  Card at(InetSocketAddress... places) {
    return new Card(id, new TcpAddress(tcp.secret(), List.of(places)));
  }

  String text() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(id);
    out.writeByte(1);
    out.writeLong(0);
    out.writeByte(1);
    out.writeUTF("tcp");
    out.writeShort(tcp.encode().length);
    out.write(tcp.encode());
    CRC32 crc = new CRC32();
    crc.update(bytes.toByteArray());
    out.writeInt((int) crc.getValue());
    return PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
  }
}
