package dev.weft.ucx;

/**
 * What Weft uses of the headers of UCX 1.13. Later versions have only added to the ends of structs.
 * A name with two underscores is the offset of a field in a struct. A test compares each with the
 * installed headers.
 */
final class Abi {
  // Flags, and the bits that say which fields are set.
  static final long UCP_FEATURE_TAG = 1L << 0;
  static final long UCP_FEATURE_RMA = 1L << 1;
  static final long UCP_FEATURE_WAKEUP = 1L << 4;
  static final long UCP_PARAM_FIELD_FEATURES = 1L << 0;
  static final long UCP_PARAM_FIELD_ESTIMATED_NUM_EPS = 1L << 6;
  static final long UCP_WORKER_PARAM_FIELD_THREAD_MODE = 1L << 0;
  static final long UCP_EP_PARAM_FIELD_REMOTE_ADDRESS = 1L << 0;
  static final long UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE = 1L << 1;
  static final long UCP_EP_PARAM_FIELD_ERR_HANDLER = 1L << 2;
  static final long UCP_MEM_MAP_PARAM_FIELD_ADDRESS = 1L << 0;
  static final long UCP_MEM_MAP_PARAM_FIELD_LENGTH = 1L << 1;
  static final long UCP_MEM_MAP_PARAM_FIELD_PROT = 1L << 3;
  static final long UCP_MEM_MAP_PROT_LOCAL_READ = 1L << 0;
  static final long UCP_MEM_MAP_PROT_LOCAL_WRITE = 1L << 1;
  static final long UCP_MEM_MAP_PROT_REMOTE_READ = 1L << 8;
  static final long UCP_MEM_MAP_PROT_REMOTE_WRITE = 1L << 9;
  static final long UCP_OP_ATTR_FIELD_CALLBACK = 1L << 1;
  static final long UCP_OP_ATTR_FIELD_USER_DATA = 1L << 2;
  static final long UCP_OP_ATTR_FIELD_FLAGS = 1L << 4;
  static final long UCP_OP_ATTR_FIELD_MEMH = 1L << 8;
  static final long UCP_OP_ATTR_FLAG_NO_IMM_CMPL = 1L << 16;
  static final long UCP_EP_CLOSE_FLAG_FORCE = 1L << 0;

  // Enumerations and statuses.
  static final int UCS_THREAD_MODE_SERIALIZED = 1;
  static final int UCP_ERR_HANDLING_MODE_PEER = 1;
  static final int UCS_OK = 0;
  static final int UCS_INPROGRESS = 1;
  static final int UCS_ERR_INVALID_PARAM = -5;
  static final int UCS_ERR_LAST = -100;
  static final int SIZEOF_UCS_STATUS_T = 1;

  // Arguments and results.
  static final int UCP_PARAMS_T__FIELD_MASK = 0;
  static final int UCP_PARAMS_T__FEATURES = 8;
  static final int UCP_PARAMS_T__ESTIMATED_NUM_EPS = 56;
  static final int UCP_WORKER_PARAMS_T__FIELD_MASK = 0;
  static final int UCP_WORKER_PARAMS_T__THREAD_MODE = 8;
  static final int UCP_EP_PARAMS_T__FIELD_MASK = 0;
  static final int UCP_EP_PARAMS_T__ADDRESS = 8;
  static final int UCP_EP_PARAMS_T__ERR_MODE = 16;
  static final int UCP_EP_PARAMS_T__ERR_HANDLER = 24;
  static final int UCP_MEM_MAP_PARAMS_T__FIELD_MASK = 0;
  static final int UCP_MEM_MAP_PARAMS_T__ADDRESS = 8;
  static final int UCP_MEM_MAP_PARAMS_T__LENGTH = 16;
  static final int UCP_MEM_MAP_PARAMS_T__PROT = 28;
  static final int UCP_REQUEST_PARAM_T__OP_ATTR_MASK = 0;
  static final int UCP_REQUEST_PARAM_T__FLAGS = 4;
  static final int UCP_REQUEST_PARAM_T__CB = 16;
  static final int UCP_REQUEST_PARAM_T__USER_DATA = 32;
  static final int UCP_REQUEST_PARAM_T__MEMH = 64;
  static final int UCP_TAG_RECV_INFO_T__LENGTH = 8;

  private Abi() {}
}
