/** Files that ranks share, in the new API and in the dialect. */
package dev.weft.tests.file;
