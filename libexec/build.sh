# shellcheck shell=sh disable=SC2154 # The caller sets weft_home.
# Knows where the jars are: in the lib of an archive, or in the modules of a checkout, which it
# keeps up to date. Sourced.

# The modules that the launcher runs on or hands to ranks. This is the only list of them: the
# launcher looks a module's jar up on its own class path.
weft_modules='weft-cli weft-fabric weft-ofi weft-ucx weft-mpi weft-openmpi weft-mpj weft-bench weft-selftest weft-sim'

# Exists from the start of a build until it has succeeded, and carries the time of that start.
weft_unfinished=$weft_home/target/build.unfinished

weft_is_built() {
  for weft_module in $weft_modules; do
    [ -f "$weft_home/$weft_module/target/$weft_module.jar" ] || return 1
  done
  [ -d "$weft_home/weft-cli/target/lib" ]
}

# Prints the sources that are newer than their jars. Every command waits for it, so it is one find.
weft_newer_sources() (
  cd "$weft_home" || exit
  weft_places=pom.xml
  set --
  for weft_module in $weft_modules; do
    weft_places="$weft_places $weft_module/pom.xml $weft_module/src/main"
    set -- "$@" ${1:+-o} '(' -path pom.xml -o -path "$weft_module/*" ')' \
      -newer "$weft_module/target/$weft_module.jar"
  done
  # shellcheck disable=SC2086 # A list of plain names.
  exec find $weft_places "$@"
)

weft_is_fresh() {
  weft_is_built || return 1
  [ -z "$(weft_newer_sources)" ] || return 1
  # Last, because a jar that is still being written looks fresh.
  [ ! -e "$weft_unfinished" ]
}

# Waits for the lock on descriptor 9, which the kernel frees however its holder ends.
weft_lock() {
  if command -v flock >/dev/null; then flock 9; else perl -e 'flock STDIN, 2 or exit 1' <&9; fi
}

weft_build() (
  mkdir -p "$weft_home/target" 2>/dev/null
  [ -w "$weft_home/target" ] || weft_die "$weft_home needs to be built, but is read-only"
  exec 9>>"$weft_home/target/build.lock"
  weft_lock || weft_die "cannot lock $weft_home/target/build.lock"
  weft_is_fresh && exit
  printf 'weft: building %s\n' "$weft_home" >&2
  touch "$weft_unfinished"
  if ! "$weft_home/dev/mvn" --batch-mode --quiet -Dquick -Dmaven.test.skip \
    --projects weft-cli --also-make package >"$weft_home/target/build.log" 2>&1; then
    cat "$weft_home/target/build.log" >&2
    weft_die "the build failed"
  fi
  # Maven leaves an unchanged jar alone, and a source that was saved meanwhile must stay newer.
  for weft_module in $weft_modules; do
    touch -c -r "$weft_unfinished" "$weft_home/$weft_module/target/$weft_module.jar"
  done
  rm "$weft_unfinished"
)

# Sets weft_class_path, and weft_build_id to the checksum of an archive's jars or else to nothing.
# shellcheck disable=SC2034 # The results.
weft_find_jars() {
  weft_class_path=
  weft_build_id=
  if [ -f "$weft_home/lib/build-id" ]; then
    read -r weft_build_id <"$weft_home/lib/build-id"
    weft_add_jars "$weft_home"/lib/*.jar
  else
    weft_find_built_jars
  fi
}

# Builds first if that is due. Jars never change under a job or a test run.
weft_find_built_jars() {
  if [ -n "${WEFT_JOB_NO_BUILD-}${WEFT_JOB_ID-}" ]; then
    weft_is_built || weft_die "the jars are missing: run $weft_home/dev/mvn package"
  else
    weft_is_fresh || weft_build </dev/null >/dev/null || exit
  fi
  for weft_module in $weft_modules; do
    weft_add_jars "$weft_home/$weft_module/target/$weft_module.jar"
  done
  weft_add_jars "$weft_home"/weft-cli/target/lib/*.jar
}

weft_add_jars() {
  for weft_jar; do
    weft_class_path=${weft_class_path:+$weft_class_path:}$weft_jar
  done
}
