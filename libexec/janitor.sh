#!/bin/sh
# janitor.sh JOB_DIRECTORY
#
# Ends a job's processes and removes its directory when standard input closes, which the kernel
# sees to however the launcher ends. Until then it obeys these lines:
#
#   exited PID    that rank is gone, so its process id may come to mean someone else
#   terminate     send SIGTERM to the job
trap '' HUP INT QUIT TERM PIPE
job=$1
exited=' '
roots=

# Prints "PID STATE PARENT GROUP SESSION" for every process.
processes() {
  if [ -r /proc/self/stat ]; then
    printf '%s\n' /proc/[0-9]*/stat | xargs cat | sed 's/ (.*) / /'
  else
    ps -A -o pid= -o state= -o ppid= -o pgid=
  fi
}

# Prints the living among the roots, their groups and sessions, and the descendants of all those.
members() {
  processes | awk -v roots="$roots" '
    { state[$1] = $2; parent[$1] = $3; group[$1] = $4; session[$1] = $5 }
    END {
      for (grew = split(roots, list); grew > 0; grew--) ours[list[grew]] = 1
      do {
        grew = 0
        for (p in state)
          if (!(p in ours) && (parent[p] in ours || group[p] in ours || session[p] in ours))
            ours[p] = grew = 1
      } while (grew)
      for (p in state) if (p in ours && state[p] !~ /^Z/) printf "%s ", p
    }'
}

# Lets no more ranks start, and makes roots of those that did.
close_roll() {
  mv "$job/roll" "$job/closed" || return
  for entry in "$job"/closed/*; do
    [ -e "$entry" ] || continue
    pid=${entry##*/}
    case $exited in *" $pid "*) kill -0 "$pid" && continue ;; esac
    roots="$roots $pid"
  done
}

# Signals every member, and fails if there is none. Members become roots, as they may be orphaned.
signal() {
  victims=$(members)
  [ -n "$victims" ] || return
  roots="$roots $victims"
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
# A group dies at one stroke, which stops even what forks faster than it can be listed.
for pid in $roots; do kill -s KILL -- "-$pid"; done
rm -rf -- "$job"
