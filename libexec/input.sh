#!/bin/sh
# Copies the launcher's standard input, for a rank 0 on another host. A read from a terminal would
# stop a job in the background, though its program may never want input. Here that read fails, and
# is tried again.
trap '' TTIN
until cat; do
  [ -t 0 ] || exit
  sleep 0.2
done
