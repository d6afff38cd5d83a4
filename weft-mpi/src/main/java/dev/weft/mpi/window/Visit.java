package dev.weft.mpi.window;

import dev.weft.fabric.engine.Operation;

/** A batch at its target: from its receive until its reply has gone. */
final class Visit {
  final Page commands = new Page();
  final Page reply = new Page();

  /** The receive, then the bulk data if there is any, and then the reply. */
  final Operation operation = new Operation();

  int origin;
  int replyBytes;

  /** Where the last command starts. */
  int last;

  boolean isAnswered;

  /** Refuses the command at an offset, for which the reply has room. */
  void refuse(int command, int reason, int blamedRank) {
    reply.putRefusal(replyBytes, command, reason, blamedRank);
    replyBytes += Page.REFUSAL_BYTES;
  }
}
