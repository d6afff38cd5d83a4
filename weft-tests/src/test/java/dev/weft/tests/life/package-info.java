/** Tests of whole programs: how they start, what they print and how they end. */
package dev.weft.tests.life;
