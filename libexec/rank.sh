#!/bin/sh
# rank.sh JOB_DIRECTORY COMMAND...
#
# Signs in with the janitor, then becomes the rank. The janitor closes the roll before it reads
# it, and this looks again after signing: so either the janitor sees this process, or this process
# sees that the job is over. The launcher may die at any moment in between.
true 2>/dev/null >"$1/roll/$$" && [ -d "$1/roll" ] || exit 1
shift
exec "$@"
