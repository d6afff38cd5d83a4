/** Random collectives and datatypes, through both APIs, against serial models. */
package dev.weft.tests.model;
