/**
 * The transports over libfabric and UCX. Whatever loads one of those runs in a network namespace.
 */
package dev.weft.tests.networks;
