#!/bin/sh
# rehearse.sh [--if-idle]
#
# Makes the ahead-of-time caches of this installation, JDK and user, unless they are sound: it runs
# small jobs whose JVMs record what they load and link. With --if-idle, as the launcher starts it,
# it gives up if another is at work, or has failed within a day.
weft_home=$(readlink -f -- "$0") || exit
weft_home=${weft_home%/libexec/*}
# shellcheck source=libexec/launch.sh
. "$weft_home/libexec/launch.sh"
bin=$weft_home/bin

# Without profiles, the JIT compilers see only the user's program. Without machine code, hosts with
# different processors can share a cache.
recording='-XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining -XX:-AOTAdapterCaching'

# Under sudo HOME may still be the caller's, who could not remove what root left there.
is_mine() {
  # shellcheck disable=SC3067 # Every shell of Linux has -O.
  if [ -e "$1" ]; then [ -O "$1" ]; else is_mine "$(dirname -- "$1")"; fi
}

# Runs a command free of the user's settings, on loopback, and out of the sight of weft inspect.
apart() {
  env -i PATH="$PATH" JAVA_HOME="$weft_jdk" TMPDIR="$jobs" WEFT_TCP_INCLUDE=lo \
    WEFT_JOB_NO_BUILD=1 WEFT_JOB_NO_CACHE=1 "$@" </dev/null
}

# launcher OPTIONS COMMAND...: a job whose launcher has more options for its JVM.
launcher() {
  echo "$1" >../options
  shift
  apart WEFT_JOB_LAUNCHER_OPTIONS=../options "$@"
}

# ranks OPTIONS OPTIONS OPTIONS [ARGUMENT]: the options are for the launcher, and for a rank with
# each width of references.
# shellcheck disable=SC2086 # Lists of options.
ranks() {
  launcher "$1" "$bin/mpirun" --timeout 1800 \
    -n 1 java -XX:+UseG1GC -Xmx256m $2 dev.weft.mpi.Rehearsal ${4-} : \
    -n 1 java -XX:+UseG1GC -Xmx256m -XX:-UseCompressedOops $3 dev.weft.mpi.Rehearsal ${4-}
}

# Works in an empty directory, since a JVM records nothing with any other on its class path.
record() {
  cat >../Sample.java <<'END'
import dev.weft.mpi.*;
import java.util.*;

public class Sample {
  record Point(int x, double y) {}

  public static void main(String[] args) throws Exception {
    try (Session session = Session.open()) {
      List<Point> points = new ArrayList<>();
      for (int i = 0; i < session.world().size(); i++) {
        points.add(new Point(i, args.length == 0 ? 1.0 : Double.parseDouble(args[0])));
      }
      points.forEach(point -> System.out.println("at " + point));
    }
  }
}
END
  output="$recording -XX:AOTCacheOutput=.."
  # A cache that cannot be used is then an error.
  input='-XX:AOTMode=on -XX:AOTCache=..'
  launcher "$output/launcher.aot" "$bin/weft" run --timeout 1800 -n 2 -cp . dev.weft.mpi.Rehearsal &&
    launcher "$output/compiler.aot" "$bin/weft" run --timeout 1800 -n 1 ../Sample.java &&
    ranks "$input/launcher.aot" "$output/rank.aot" "$output/wide-rank.aot" wait &&
    ranks "$input/compiler.aot" "$input/rank.aot" "$input/wide-rank.aot"
}

# The caches appear whole or not at all. They are backdated, so that any write breaks the seal.
publish() {
  printf '%s\n' "$(uname -n)" "$weft_home" "$weft_jdk" >"$work/origin" &&
    rm -r "$work/empty" "$work/options" "$work/Sample.java" &&
    touch -m -r "$weft_jdk/release" "$work"/*.aot && sync "$work"/*.aot &&
    rm -rf "$weft_cache" && mv "$work" "$weft_cache" &&
    weft_describe "$weft_cache"/*.aot >"$weft_cache/seal"
}

# Over NFS a rank dies if its cache is removed, so what another host made goes only by age.
is_obsolete() {
  [ -n "$(find "$1" -name '*.aot' -atime -30)" ] || return 0
  { read -r host && IFS= read -r home && IFS= read -r jdk; } <"$1/origin" || return 0
  [ "$host" = "$(uname -n)" ] || return 1
  [ "$home:$jdk" = "$weft_home:$weft_jdk" ] || [ ! -d "$home" ] || [ ! -d "$jdk" ]
}

weft_find_jdk
weft_find_jars
weft_name_cache || weft_die "caches are off, or have no place: see WEFT_JOB_NO_CACHE and XDG_CACHE_HOME"
root=${weft_cache%/*}
work=$root/work
log=$root/failure.log
umask 077
{ is_mine "$root" && mkdir -p "$root" 2>/dev/null && [ -w "$root" ]; } || weft_die "$root is not yours to write"
exec 9>>"$root/lock"
if [ "${1-}" = --if-idle ]; then
  flock -n 9 || exit 0
  [ -z "$(find "$weft_cache.failed" -mtime -1 2>/dev/null)" ] || exit 0
else
  flock 9 || weft_die "cannot lock $root/lock"
fi
weft_cache_is_sound && exit

jobs=$(mktemp -d /tmp/rehearsal.XXXXXXXX) || exit
trap 'rm -rf "$work" "$jobs"' EXIT
trap 'exit 1' HUP INT TERM
rm -rf "$work" "$root"/*.failed
mkdir -p "$work/empty" || exit
wanted=$weft_cache
if ! (cd "$work/empty" && record) >"$log" 2>&1; then
  touch "$weft_cache.failed"
  weft_die "cannot make the caches: see $log"
fi
rm "$log"
{ weft_name_cache && [ "$weft_cache" = "$wanted" ]; } || weft_die "the jars or the JDK changed meanwhile"
publish || weft_die "cannot write $weft_cache"
for other in "$root"/[0-9]*; do
  if [ "$other" != "$weft_cache" ] && is_obsolete "$other"; then rm -rf "$other"; fi
done
