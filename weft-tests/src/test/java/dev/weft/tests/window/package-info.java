/** One-sided communication, in both APIs. */
package dev.weft.tests.window;
