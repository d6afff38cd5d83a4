/** Tests of programs that use the fabric alone, as processes of plain java. */
package dev.weft.tests.fabric;
