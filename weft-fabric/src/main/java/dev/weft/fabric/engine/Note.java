package dev.weft.fabric.engine;

/** What a peer has said outside of matching: see {@link Inspector#tell}. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Note(long sender, byte[] bytes) {
  public static final int MAX_BYTES = 4 << 20;
}
