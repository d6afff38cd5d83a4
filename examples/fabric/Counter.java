import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Region;
import dev.weft.fabric.RemoteRegion;

// A visitors' book in one process's memory, which others sign with no help from that process.
// The host prints an invitation and waits for Enter. Each visitor reads the invitation as its
// input.
//
//   java -cp "$(weft classpath)" examples/fabric/Counter.java > invitation
//   java -cp "$(weft classpath)" examples/fabric/Counter.java Ada < invitation

// The book is a counter of 8 bytes, and then a line for each visitor.
static final long COUNTER = 0;
static final long FIRST_LINE = 8;
static final int LINE_BYTES = 64;
static final int LINES = 100;

void main(String[] arguments) {
  try (Endpoint endpoint = Endpoint.open()) {
    if (arguments.length == 0) {
      host(endpoint);
    } else {
      visit(endpoint, arguments[0]);
    }
  }
}

void host(Endpoint endpoint) {
  MemorySegment book = Arena.ofAuto().allocate(FIRST_LINE + LINES * LINE_BYTES, Long.BYTES);
  try (Region region = endpoint.register(book)) {
    IO.println(endpoint.address() + " " + HexFormat.of().formatHex(region.key()));
    IO.readln();
  }
  System.err.println(book.get(ValueLayout.JAVA_LONG, COUNTER) + " came: " + names(book));
}

void visit(Endpoint endpoint, String name) {
  String[] invitation = IO.readln().split(" ");
  Peer host = endpoint.peer(invitation[0]);
  RemoteRegion book = host.region(HexFormat.of().parseHex(invitation[1]));

  // However many come at once, each draws a number of its own.
  long number = book.getAndAdd(COUNTER, 1).await().value();
  MemorySegment line = Arena.ofAuto().allocate(LINE_BYTES);
  line.setString(0, name);
  book.put(FIRST_LINE + number * LINE_BYTES, line);
  host.flush().await();

  MemorySegment copy = Arena.ofAuto().allocate(book.byteSize());
  book.get(0, copy).await();
  IO.println(name + " is visitor " + (number + 1) + ", and reads " + names(copy));
}

List<String> names(MemorySegment book) {
  return book.asSlice(FIRST_LINE)
      .elements(MemoryLayout.sequenceLayout(LINE_BYTES, ValueLayout.JAVA_BYTE))
      .map(line -> line.getString(0))
      .filter(name -> !name.isEmpty())
      .toList();
}
