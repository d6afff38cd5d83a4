/** Tests of the calls of Open MPI's dialect, as scenarios on real ranks. */
package dev.weft.tests.dialect;
