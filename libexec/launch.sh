# shellcheck shell=sh disable=SC2154 # The caller sets weft_home.
# Starts the launcher's JVM. Sourced by each command in bin.

# shellcheck source=libexec/jdk.sh
. "$weft_home/libexec/jdk.sh"
# shellcheck source=libexec/build.sh
. "$weft_home/libexec/build.sh"
# shellcheck source=libexec/cache.sh
. "$weft_home/libexec/cache.sh"

# Puts aside what is meant for the ranks alone. UserEnvironment.java gives it back to them.
weft_save_environment() {
  export WEFT_JOB_SAVED_JAVA_TOOL_OPTIONS="${JAVA_TOOL_OPTIONS-}"
  export WEFT_JOB_SAVED_JDK_JAVA_OPTIONS="${JDK_JAVA_OPTIONS-}"
  export WEFT_JOB_SAVED__JAVA_OPTIONS="${_JAVA_OPTIONS-}"
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  # In an ASCII locale a JVM destroys the other bytes of its arguments. It gets that locale as
  # well when any part of the user's is not installed, which `locale` complains of first.
  case $(locale charmap 2>&1) in
  ANSI_X3.4-1968 | *ASCII | *locale*)
    export WEFT_JOB_SAVED_LC_ALL="${LC_ALL-}" LC_ALL=C.UTF-8
    ;;
  esac
}

# Sets weft_archive to the cache for a launcher with these arguments, and weft_caches to what that
# is told of the others (see Caches.java). The compiler's classes would slow every other command.
weft_choose_cache() {
  weft_archive=
  weft_caches=
  weft_name_cache || return 0
  if weft_cache_is_sound; then
    weft_caches=$weft_cache
    case "$* " in
    *".java "*) weft_archive=$weft_cache/compiler.aot ;;
    *) weft_archive=$weft_cache/launcher.aot ;;
    esac
  elif [ -z "${WEFT_JOB_NO_BUILD-}${WEFT_JOB_ID-}" ]; then
    weft_caches=due
  fi
}

# Takes the command's name, then the user's arguments. Does not return.
weft_launch() {
  case $weft_home in
  *:*) weft_die "cannot run from $weft_home: a Java class path cannot hold a colon" ;;
  esac
  weft_find_jdk
  weft_find_jars
  weft_choose_cache "$@"
  weft_save_environment
  # If descriptor 0 is closed, the first file that the JVM opens would become rank 0's input.
  { true 3<&0; } 2>/dev/null || exec </dev/null
  exec "$weft_jdk/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xms32m \
    -XX:+DisplayVMOutputToStderr -Xlog:disable --enable-native-access=ALL-UNNAMED \
    ${weft_archive:+"-XX:AOTCache=$weft_archive"} -Dweft-cli.caches="$weft_caches" \
    ${WEFT_JOB_LAUNCHER_OPTIONS:+"@$WEFT_JOB_LAUNCHER_OPTIONS"} \
    -Dweft-cli.libexec="$weft_home/libexec" -cp "$weft_class_path" dev.weft.cli.Main "$@"
}
