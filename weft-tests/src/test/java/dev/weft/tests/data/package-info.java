/**
 * Tests that data arrives whole, in order and nowhere else. Each scenario runs through both APIs.
 */
package dev.weft.tests.data;
