/** Objects as messages, and the task pool. */
package dev.weft.tests.objects;
