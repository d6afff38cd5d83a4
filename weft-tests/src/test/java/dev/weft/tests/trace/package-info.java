/** Tests of the trace and of Flight Recorder's events, which read what real jobs have written. */
package dev.weft.tests.trace;
