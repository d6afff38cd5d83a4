# shellcheck shell=sh disable=SC2154 # The caller sets weft_home, and has found the JDK and the jars.
# Finds the JDK's ahead-of-time caches for this installation, which rehearse.sh makes. Sourced.
#
# A JVM checks little of a cache: it may run old classes after a jar has changed, and crash on a
# damaged file. So the directory is named after all that went into it, and holds a seal.

# Prints what changes when a file does. In seconds, since container images keep nothing finer.
weft_describe() {
  stat -L -c '%s %Y %n' -- "$@" 2>/dev/null
}

# Sets weft_cache to the directory for these jars and this JDK, or fails if there is to be none.
weft_name_cache() {
  [ -z "${WEFT_JOB_NO_CACHE-}" ] || return
  weft_cache=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
  # The JVM would put its process id or the time in place of a %p or a %t.
  case $weft_cache in '' | [!/]* | *%*) return 1 ;; esac
  weft_sum=$(
    set -f
    IFS=:
    # shellcheck disable=SC2086 # One word for each jar.
    weft_describe $weft_class_path "$weft_jdk/lib/modules" "$weft_jdk/lib/server/libjvm.so" \
      "$weft_home/libexec/launch.sh" "$weft_home/libexec/rehearse.sh"
  ) || return
  weft_sum=$(
    cksum <<END
$weft_build_id $weft_sum
END
  ) || return
  # The number is the version of the directory's layout.
  weft_cache=$weft_cache/weft/aot-1/${weft_sum%% *}
}

# Whether weft_cache is as rehearse.sh left it. A cache is code, so another user's will not do.
weft_cache_is_sound() {
  # shellcheck disable=SC3067 # Every shell of Linux has -O.
  [ -O "$weft_cache" ] && [ -r "$weft_cache/seal" ] &&
    [ "$(cat "$weft_cache/seal" 2>&1)" = "$(weft_describe "$weft_cache"/*.aot)" ]
}
