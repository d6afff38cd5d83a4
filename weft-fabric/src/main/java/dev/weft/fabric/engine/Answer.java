package dev.weft.fabric.engine;

/** What a target owes for one request. Pooled. */
final class Answer {
  int status;
  long value;

  // The part of a region that a get has yet to send. The key is looked up for each frame, since
  // the region may be closed in between.
  long key;
  long from;
  long to;
}
