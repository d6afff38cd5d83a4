/** Jobs that spawn, find and join other jobs. */
package dev.weft.tests.dynamic;
