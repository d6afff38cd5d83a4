package dev.weft.selftest.trial;

import dev.weft.fabric.Peer;

/**
 * What a peer says of itself, as in "endpoint 5d0e41f7 (tcp to 10.0.0.2:4000)".
 *
 * @param transport empty before the first contact
 */
record Route(String name, String transport) {
  static Route of(Peer peer) {
    String text = peer.toString();
    int open = text.indexOf(" (");
    if (open < 0) {
      return new Route(text, "");
    }
    String way = text.substring(open + 2, text.length() - 1);
    return new Route(text.substring(0, open), way.split(" ", 2)[0]);
  }
}
