package dev.weft.cli.program;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * What a class file refers to. Every job pays for reading this, and {@code java.lang.classfile}
 * takes far longer to load.
 *
 * @param classes internal names, such as {@code mpi/Comm}
 */
record ConstantPool(List<String> classes, List<Call> calls) {
  /** A reference to a method of a class. */
  record Call(String owner, String method) {}

  private static final int MAGIC = 0xCAFEBABE;

  // Tags, from section 4.4 of the JVM's specification.
  private static final int UTF8 = 1;
  private static final int INTEGER = 3;
  private static final int FLOAT = 4;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int STRING = 8;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int NAME_AND_TYPE = 12;
  private static final int METHOD_HANDLE = 15;
  private static final int METHOD_TYPE = 16;
  private static final int DYNAMIC = 17;
  private static final int INVOKE_DYNAMIC = 18;

  static ConstantPool read(InputStream file) throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(file));
    if (in.readInt() != MAGIC) {
      throw new IOException("not a class file");
    }
    in.skipNBytes(Integer.BYTES); // The version.
    int count = in.readUnsignedShort();
    int[] tags = new int[count];
    int[] firsts = new int[count];
    int[] seconds = new int[count];
    String[] texts = new String[count];
    for (int i = 1; i < count; i++) {
      tags[i] = in.readUnsignedByte();
      switch (tags[i]) {
        case UTF8 -> texts[i] = in.readUTF();
        case CLASS, STRING, METHOD_TYPE -> firsts[i] = index(in, count);
        case FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE -> {
          firsts[i] = index(in, count);
          seconds[i] = index(in, count);
        }
        case METHOD_HANDLE -> in.skipNBytes(Byte.BYTES + Short.BYTES);
        case INTEGER, FLOAT, DYNAMIC, INVOKE_DYNAMIC -> in.skipNBytes(Integer.BYTES);
        case LONG, DOUBLE -> {
          in.skipNBytes(Long.BYTES);
          i++; // These take two entries.
        }
        default -> throw new IOException("a constant has the tag " + tags[i]);
      }
    }
    ConstantPool pool = new ConstantPool(new ArrayList<>(), new ArrayList<>());
    for (int i = 1; i < count; i++) {
      if (tags[i] == CLASS) {
        pool.classes.add(text(texts, firsts[i]));
      } else if (tags[i] == METHOD) {
        pool.calls.add(new Call(text(texts, firsts[firsts[i]]), text(texts, firsts[seconds[i]])));
      }
    }
    return pool;
  }

  private static int index(DataInputStream in, int count) throws IOException {
    int index = in.readUnsignedShort();
    if (index >= count) {
      throw new IOException("a constant refers to one that does not exist");
    }
    return index;
  }

  private static String text(String[] texts, int index) throws IOException {
    if (texts[index] == null) {
      throw new IOException("a name is not text");
    }
    return texts[index];
  }
}
