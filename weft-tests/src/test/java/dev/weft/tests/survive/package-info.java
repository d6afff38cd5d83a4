/** Jobs that lose ranks, with and without {@code --survive}. */
package dev.weft.tests.survive;
