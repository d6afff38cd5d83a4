# shellcheck shell=sh
# Finds a JDK. Sourced.
#
# Every name in a sourced file starts with weft_: to assign a variable that the user happens to
# export would change it for the ranks.

weft_oldest_jdk=25

weft_die() {
  printf 'weft: %s\n' "$1" >&2
  exit 1
}

# Sets weft_jdk to the directory $1 if that is a JDK that will do. Starts no process.
weft_try_jdk() {
  [ -x "$1/bin/java" ] && [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS="=" read -r weft_key weft_version || [ -n "$weft_key" ]; do
    [ "$weft_key" = JAVA_VERSION ] && break
  done <"$1/release"
  weft_version=${weft_version#\"}
  weft_version=${weft_version%%[!0-9]*}
  [ "${weft_version:-0}" -ge "$weft_oldest_jdk" ] || return 1
  # shellcheck disable=SC2034 # The result.
  weft_jdk=$1
}

# Sets weft_jdk, or exits.
weft_find_jdk() {
  [ -n "${JAVA_HOME-}" ] && weft_try_jdk "$JAVA_HOME" && return
  weft_rest=$PATH:
  while [ -n "$weft_rest" ]; do
    weft_place=${weft_rest%%:*}/javac
    weft_rest=${weft_rest#*:}
    [ -x "$weft_place" ] && weft_place=$(readlink -f -- "$weft_place") &&
      weft_try_jdk "${weft_place%/bin/javac}" && return
  done
  for weft_place in \
    /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* /usr/local/*jdk* \
    "${SDKMAN_DIR:-${HOME-}/.sdkman}"/candidates/java/* "${HOME-}"/.jdks/* \
    "${HOME-}"/.asdf/installs/java/* "${HOME-}"/.local/share/mise/installs/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    weft_try_jdk "$weft_place" && return
  done
  weft_die "install JDK $weft_oldest_jdk or later (such as Temurin, from https://adoptium.net), or set JAVA_HOME to one"
}
