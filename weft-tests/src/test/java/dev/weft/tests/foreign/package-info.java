/** Ranks under the launchers of MPICH, Open MPI and Slurm. */
package dev.weft.tests.foreign;
