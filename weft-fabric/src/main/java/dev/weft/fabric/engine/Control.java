package dev.weft.fabric.engine;

/** A frame without user data that is waiting for room. See {@link Frames} for the words. */
record Control(int control, long word0, long word1, long from, long to, long key) {}
