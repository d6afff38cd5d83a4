package dev.weft.mpi.core;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * What a rank publishes of itself.
 *
 * <pre>
 *  host (UTF) | address, to the end
 * </pre>
 *
 * @param host what errors call its host, or nothing
 * @param address its engine's
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Card(String host, byte[] address) {
  byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeUTF(host);
      out.write(address);
    }
    return bytes.toByteArray();
  }

  static Card decode(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    try {
      return new Card(in.readUTF(), in.readAllBytes());
    } catch (IOException garbled) {
      throw new IOException("its address is garbled", garbled);
    }
  }
}
