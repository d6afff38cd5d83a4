/** Tests of the calls of the new API, as scenarios on real ranks. */
package dev.weft.tests.api;
