#!/bin/sh
# beat.sh SECONDS
#
# Copies what the launcher sends to another host, and adds a dot at this interval. A host that hears
# nothing ends its ranks. This runs in a session of its own, and so goes on when the launcher is
# stopped, as by Ctrl-Z.
beat() {
  trap 'kill "$!"; exit' TERM
  while printf .; do
    sleep "$1" >/dev/null &
    wait "$!"
  done
}

beat "$1" &
cat
kill "$!"
