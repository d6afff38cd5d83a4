package dev.weft.mpi.foreign;

import dev.weft.mpi.boot.Machine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;

/**
 * Where one rank runs.
 *
 * @param kernel the same at ranks that compete for cores
 * @param network the same at ranks that have one loopback interface
 * @param cores those that it may run on, or none if that is not known
 */
record Seat(int program, String hostName, String kernel, String network, BigInteger cores) {
  private static final int HEX = 16;

  static Seat here(int program) {
    BigInteger cores = new BigInteger("0" + Machine.status("Cpus_allowed").replace(",", ""), HEX);
    // A control group may grant less time than those cores have, which the JVM knows.
    for (int extra = cores.bitCount() - Runtime.getRuntime().availableProcessors();
        extra > 0;
        extra--) {
      cores = cores.clearBit(cores.bitLength() - 1);
    }
    return new Seat(program, Machine.name(), Machine.kernel(), Machine.network(), cores);
  }

  byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(program);
      for (String text : List.of(hostName, kernel, network, cores.toString(HEX))) {
        out.writeUTF(text);
      }
    }
    return bytes.toByteArray();
  }

  static Seat decode(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    return new Seat(
        in.readInt(), in.readUTF(), in.readUTF(), in.readUTF(), new BigInteger(in.readUTF(), HEX));
  }
}
