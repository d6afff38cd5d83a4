#!/bin/sh
# agent.sh WEFT_HOME JDK HOST_TIMEOUT_SECONDS
#
# Starts the process that runs a job's ranks on this host, for a launcher on another one. It takes
# the launcher's JDK if this host has that too. It never builds: many hosts may share the jars.
weft_home=$1
# shellcheck source=libexec/launch.sh
. "$weft_home/libexec/launch.sh"
weft_try_jdk "$2" && JAVA_HOME=$2
export WEFT_JOB_NO_BUILD=1
weft_launch agent "$3"
