#!/bin/sh
# weft run, with the flags of MPJ Express's mpjrun.sh.
weft_home=$(readlink -f -- "$0") || exit
weft_home=${weft_home%/bin/*}
# shellcheck source=libexec/launch.sh
. "$weft_home/libexec/launch.sh"
weft_launch mpjrun.sh "$@"
