package dev.weft.fabric.provider;

/** A run of registered memory that a {@link Nic} is to send, fill or move. It can be used again. */
public interface Work {
  long address();

  long length();

  /** The {@link Registration#handle} of the memory. */
  long handle();

  /**
   * Hands it back. For a receive, the count is the length of the message. It must not call the
   * library.
   */
  void onDone(long bytes);

  /** Hands it back, with the library's words for what went wrong. */
  void onFailure(String why);
}
