package dev.weft.ofi;

import static dev.weft.fabric.linux.Struct.bytesAt;
import static dev.weft.fabric.linux.Struct.intAt;
import static dev.weft.fabric.linux.Struct.longAt;
import static dev.weft.fabric.linux.Struct.textAt;
import static dev.weft.ofi.Abi.FI_DOMAIN_ATTR__MR_MODE;
import static dev.weft.ofi.Abi.FI_DOMAIN_ATTR__NAME;
import static dev.weft.ofi.Abi.FI_FABRIC_ATTR__PROV_NAME;
import static dev.weft.ofi.Abi.FI_INFO__ADDR_FORMAT;
import static dev.weft.ofi.Abi.FI_INFO__DOMAIN_ATTR;
import static dev.weft.ofi.Abi.FI_INFO__EP_ATTR;
import static dev.weft.ofi.Abi.FI_INFO__FABRIC_ATTR;
import static dev.weft.ofi.Abi.FI_INFO__SRC_ADDR;
import static dev.weft.ofi.Abi.FI_SOCKADDR;
import static dev.weft.ofi.Abi.FI_SOCKADDR_IN;
import static dev.weft.ofi.Abi.FI_SOCKADDR_IN6;

import java.net.InetAddress;
import java.util.Arrays;
import java.util.Locale;

/** One {@code struct fi_info}: a way in which a provider can work on one device. */
record FiInfo(long address) {
  private static final int AF_INET = 2;

  /** Such as "verbs;ofi_rxm". */
  String provider() {
    return textAt(longAt(fabric() + FI_FABRIC_ATTR__PROV_NAME));
  }

  /** The provider that drives the device, without the layers above it. */
  String core() {
    return provider().split(";", 2)[0].toLowerCase(Locale.ROOT);
  }

  String device() {
    return textAt(longAt(domain() + FI_DOMAIN_ATTR__NAME));
  }

  long fabric() {
    return longAt(address + FI_INFO__FABRIC_ATTR);
  }

  long domain() {
    return longAt(address + FI_INFO__DOMAIN_ATTR);
  }

  long endpoint() {
    return longAt(address + FI_INFO__EP_ATTR);
  }

  int addressFormat() {
    return intAt(address + FI_INFO__ADDR_FORMAT);
  }

  boolean needs(long registrationMode) {
    return (intAt(domain() + FI_DOMAIN_ATTR__MR_MODE) & registrationMode) != 0;
  }

  /** Whether an endpoint would be at this IP address. */
  boolean isAt(InetAddress host) {
    long source = longAt(address + FI_INFO__SRC_ADDR);
    int format = addressFormat();
    if (source == 0
        || (format != FI_SOCKADDR && format != FI_SOCKADDR_IN && format != FI_SOCKADDR_IN6)) {
      return false;
    }
    boolean isVersion4 = (intAt(source) & 0xFFFF) == AF_INET;
    return Arrays.equals(
        host.getAddress(), isVersion4 ? bytesAt(source + 4, 4) : bytesAt(source + 8, 16));
  }
}
