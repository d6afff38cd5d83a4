package dev.weft.fabric.engine;

import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.settings.Settings;

/** The settings under which the engine is tested. */
enum Tuning {
  DEFAULT,
  /** Every wait sleeps at once, so a lost wake-up is a hang. */
  SLEEPY,
  /** Sleepy, with the smallest inbox, and credit for a few messages. */
  SMALLEST,
  /** The smallest inbox, and no credit at all. */
  PENNILESS,
  TCP,
  /** Sleepy, with small socket buffers, and credit for a few messages. */
  SMALLEST_TCP,
  /** Sleepy, on NIO alone. */
  NIO,

  /** The smallest TCP, beneath a {@link FakeFabric}. */
  LIBRARY;

  Settings settings() {
    return switch (this) {
      case DEFAULT -> Settings.defaults();
      case SLEEPY -> Settings.defaults().with(Setting.SPIN_MICROS, "0");
      case SMALLEST ->
          SLEEPY
              .settings()
              .with(Setting.SHM_SLOTS, "2")
              .with(Setting.SHM_SIZE, "1K")
              .with(Setting.UNEXPECTED_BUDGET, "12K");
      case TCP -> DEFAULT.settings().with(Setting.TRANSPORT, "tcp");
      case SMALLEST_TCP, LIBRARY ->
          SMALLEST.settings().with(Setting.TRANSPORT, "tcp").with(Setting.TCP_BUFFER, "1K");
      case NIO -> SLEEPY.settings().with(Setting.NATIVE, "off");
      case PENNILESS -> SMALLEST.settings().with(Setting.UNEXPECTED_BUDGET, "0");
    };
  }
}
