/** Transports between real processes: killed and stopped peers, TCP jobs, networks, sandboxes. */
package dev.weft.tests.transports;
