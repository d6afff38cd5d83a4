/**
 * The protocols by which ranks outlive each other: {@code Grapevine} spreads news of deaths and
 * revocations, and {@code Consensus} makes the survivors agree. Both are state machines over a
 * {@code Post}, and know peers but no communicators. {@code Courier} is that post on the engine.
 *
 * <p>Uses the fabric's engine. The engine's lock guards everything here.
 */
@NullMarked
package dev.weft.mpi.survive;

import org.jspecify.annotations.NullMarked;
