package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Acquaintances.Contact;
import dev.weft.mpi.error.Errors;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One of the two groups of an intercommunicator that is being made. In network byte order:
 *
 * <pre>
 *  version 1 | count 4 | for each: peer 8 | context id 4 | family 4 | length 2 | address
 * </pre>
 *
 * Family and length are 0 if both groups are of one job, whose ranks need no introduction.
 */
record Party(List<Party.Member> members) {
  private static final int VERSION = 2;

  record Member(long peer, int contextId, @Nullable Contact contact) {}

  /** From each member's peer and context id, side by side. */
  static Party of(long[] pairs) {
    return new Party(
        IntStream.range(0, pairs.length / 2)
            .mapToObj(i -> new Member(pairs[2 * i], (int) pairs[2 * i + 1], null))
            .toList());
  }

  /** With all that a rank of any job needs to reach each member. */
  Party introduced(Acquaintances acquaintances, Errors errors) {
    List<Member> known = new ArrayList<>();
    for (Member member : members) {
      try {
        known.add(new Member(member.peer, member.contextId, acquaintances.contactOf(member.peer)));
      } catch (IOException failure) {
        throw errors.of(
            ErrorClass.PEER,
            "cannot introduce " + acquaintances.name(member.peer) + ": " + failure.getMessage());
      }
    }
    return new Party(known);
  }

  LongStream peers() {
    return members.stream().mapToLong(Member::peer);
  }

  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeByte(VERSION);
      out.writeInt(members.size());
      for (Member member : members) {
        Contact contact = member.contact == null ? new Contact(0, new byte[0]) : member.contact;
        out.writeLong(member.peer);
        out.writeInt(member.contextId);
        out.writeInt(contact.family());
        out.writeShort(contact.address().length);
        out.write(contact.address());
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  static Party decode(byte[] bytes, Errors errors) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    List<Member> members = new ArrayList<>();
    try {
      int version = in.get();
      if (version != VERSION) {
        throw errors.of(
            ErrorClass.PEER,
            "got version " + version + " of the other group's list of ranks, not " + VERSION);
      }
      for (int left = in.getInt(); left > 0; left--) {
        members.add(read(in));
      }
      if (!members.isEmpty()
          && !in.hasRemaining()
          && members.stream().allMatch(member -> member.peer >= 0 && member.contextId >= 0)) {
        return new Party(members);
      }
    } catch (BufferUnderflowException _) {
      // Refused below.
    }
    throw errors.of(ErrorClass.PEER, "got a garbled list of the other group's ranks");
  }

  private static Member read(ByteBuffer in) {
    long peer = in.getLong();
    int contextId = in.getInt();
    int family = in.getInt();
    byte[] address = new byte[Short.toUnsignedInt(in.getShort())];
    in.get(address);
    return new Member(peer, contextId, address.length == 0 ? null : new Contact(family, address));
  }
}
