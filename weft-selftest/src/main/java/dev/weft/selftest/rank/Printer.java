package dev.weft.selftest.rank;

/** Prints the table once: at the end, or when the process is ending too soon. */
final class Printer {
  private final Table table;
  private boolean hasPrinted;

  Printer(Table table) {
    this.table = table;
  }

  synchronized void enter(String lineOfJournal) {
    Journal.read(lineOfJournal, table);
  }

  /** Returns whether everything passed. */
  synchronized boolean print() {
    if (!hasPrinted) {
      hasPrinted = true;
      table.lines().forEach(System.out::println);
    }
    return table.passed();
  }
}
