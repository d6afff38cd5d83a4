/** The dialect of MPJ Express, and its launcher. The programs are in {@code weft-mpj}. */
package dev.weft.tests.mpj;
