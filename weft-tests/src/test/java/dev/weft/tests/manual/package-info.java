/** Tests that the manual and the Javadoc are whole and true. */
package dev.weft.tests.manual;
