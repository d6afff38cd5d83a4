#!/bin/sh
# janitor.sh JOB_DIRECTORY
#
# Ends a job's processes and removes its directory when standard input closes, which the kernel
# sees to however the launcher ends. Until then it obeys these lines:
#
#   exited PID    that rank is gone, so its process id may come to mean someone else
#   terminate     send SIGTERM to the job
trap '' HUP INT QUIT TERM PIPE USR1
job=$1
exited=' '
roots=

# Prints "PID STATE PARENT" for every process.
processes() {
  if [ -r /proc/self/stat ]; then
    printf '%s\n' /proc/[0-9]*/stat | xargs cat | sed 's/ (.*) / /'
  else
    ps -A -o pid= -o state= -o ppid=
  fi
}

# Prints the processes that have inherited this job's environment, which an orphan keeps.
heirs() {
  printf '%s\n' /proc/[0-9]*/environ | xargs grep -lsxzF -e "WEFT_JOB_SOCKET=$job/control" |
    cut -d/ -f3 | tr '\n' ' '
}

# Prints the living among the roots and the heirs, and the descendants of all those. Parents come
# first: a script whose child died first would go on, or end, before its own signal came.
members() {
  known="$roots $(heirs)"
  processes | awk -v roots="$known" '
    { state[$1] = $2; parent[$1] = $3 }
    END {
      for (grew = split(roots, list); grew > 0; grew--) ours[list[grew]] = 1
      do {
        grew = 0
        for (p in state)
          if (!(p in ours) && parent[p] in ours) ours[p] = grew = 1
      } while (grew)
      for (p in state)
        if (p in ours && state[p] !~ /^Z/) {
          depth = 0
          for (q = parent[p]; q in ours && q in parent && depth < NR; q = parent[q]) depth++
          level[depth] = level[depth] p " "
          if (depth > deepest) deepest = depth
        }
      for (depth = 0; depth <= deepest; depth++) printf "%s", level[depth]
    }'
}

# Lets no more ranks start, and makes roots of those that did.
close_roll() {
  mv "$job/roll" "$job/closed" || return
  for entry in "$job"/closed/*; do
    [ -e "$entry" ] || continue
    pid=${entry##*/}
    case $exited in *" $pid "*) continue ;; esac
    roots="$roots $pid"
  done
}

# Signals every member, and fails if there is none. Members become the roots, as they may be orphaned.
signal() {
  victims=$(members)
  [ -n "$victims" ] || return
  roots=$victims
  # shellcheck disable=SC2086 # A list of numbers.
  kill -s "$1" $victims || true
}

while read -r order pid; do
  case $order in
  exited) exited="$exited$pid " ;;
  terminate) close_roll; signal TERM ;;
  esac
done

close_roll
# A member may fork between the listing and the signal, so repeat until a listing is empty.
rounds=0
while [ $((rounds += 1)) -le 20 ] && signal KILL; do :; done
rm -rf -- "$job"
