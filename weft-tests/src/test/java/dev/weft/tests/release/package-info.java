/** Tests of the archive that users install, and of the commands that make it. */
package dev.weft.tests.release;
