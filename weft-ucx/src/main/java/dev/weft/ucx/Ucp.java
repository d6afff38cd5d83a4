package dev.weft.ucx;

import static dev.weft.fabric.linux.Struct.textAt;
import static dev.weft.ucx.Abi.UCS_ERR_LAST;
import static dev.weft.ucx.Abi.UCS_OK;

import dev.weft.fabric.linux.NetworkLibrary;
import java.io.IOException;

/** The loaded library, and its functions. */
final class Ucp {
  // The version of the interface that Weft is written to.
  static final int MAJOR = 1;
  static final int MINOR = 13;

  final NetworkLibrary library =
      NetworkLibrary.load("libucp.so.0", "install the package libucx0 (Debian) or ucx (Red Hat)");
  final String version =
      "UCX " + textAt(library.call(library.function("ucp_get_version_string"), 0));
  final long progress = library.function("ucp_worker_progress");
  final long arm = library.function("ucp_worker_arm");
  final long send = library.function("ucp_tag_send_nbx");
  final long receive = library.function("ucp_tag_recv_nbx");
  final long probe = library.function("ucp_tag_probe_nb");
  final long receiveProbed = library.function("ucp_tag_msg_recv_nbx");
  final long get = library.function("ucp_get_nbx");
  final long put = library.function("ucp_put_nbx");
  final long flush = library.function("ucp_ep_flush_nbx");
  final long createEndpoint = library.function("ucp_ep_create");
  final long closeEndpoint = library.function("ucp_ep_close_nbx");
  final long checkRequest = library.function("ucp_request_check_status");
  final long cancelRequest = library.function("ucp_request_cancel");
  final long freeRequest = library.function("ucp_request_free");
  final long map = library.function("ucp_mem_map");
  final long unmap = library.function("ucp_mem_unmap");
  final long packKey = library.function("ucp_rkey_pack");
  final long releasePackedKey = library.function("ucp_rkey_buffer_release");
  final long unpackKey = library.function("ucp_ep_rkey_unpack");
  final long destroyKey = library.function("ucp_rkey_destroy");
  final long destroyWorker = library.function("ucp_worker_destroy");
  final long cleanUp = library.function("ucp_cleanup");
  final long statusText = library.function("ucs_status_string");

  Ucp() throws IOException {
    String[] numbers = version.split("[ .]", -1);
    if (Integer.parseInt(numbers[1]) == MAJOR && Integer.parseInt(numbers[2]) < MINOR) {
      throw new IOException(version + " is too old: Weft needs 1.13 or later");
    }
  }

  /** A status takes one byte of a register. */
  static int status(long result) {
    return (byte) result;
  }

  /** Whether what a call that starts work has returned is a request, and not a status. */
  static boolean isRequest(long result) {
    return result > 0 || result < UCS_ERR_LAST;
  }

  /** Calls a function that returns a status, and throws unless that is good. */
  void check(String function, long a, long b, long c, long d, long e) throws IOException {
    check(function, library.call(library.function(function), a, b, c, d, e, 0));
  }

  void check(String function, long result) throws IOException {
    if (status(result) != UCS_OK) {
      throw new IOException(function + " failed: " + describe(status(result)));
    }
  }

  String describe(int status) {
    return textAt(library.call(statusText, status));
  }
}
