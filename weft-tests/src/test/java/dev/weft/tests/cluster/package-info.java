/** Jobs on several hosts, which {@code weft run} reaches through ssh or Slurm. */
package dev.weft.tests.cluster;
