import dev.weft.fabric.CompletionQueue;
import dev.weft.fabric.Doorbell;
import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Listener;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;

// A server that sends every message back, from an event loop, and a client for it.
//
//   export JDK_JAVA_OPTIONS=--enable-native-access=ALL-UNNAMED
//   java -cp "$(weft classpath)" examples/fabric/Echo.java
//   java -cp "$(weft classpath)" examples/fabric/Echo.java PORT < lines.txt

// Fit for an example only: a real secret is long, random and not in the source.
static final String SECRET = "open sesame";
static final int MOST_BYTES = 16 << 20;
static final Duration PATIENCE = Duration.ofSeconds(30);

void main(String[] arguments) throws IOException {
  try (Endpoint endpoint = Endpoint.open(Map.of("tcp-include", "127.0.0.1"))) {
    if (arguments.length == 0) {
      serve(endpoint);
    } else {
      ask(endpoint, Integer.parseInt(arguments[0]));
    }
  }
}

void serve(Endpoint endpoint) throws IOException {
  try (Listener listener = endpoint.listen(new InetSocketAddress("127.0.0.1", 0), SECRET);
      Doorbell doorbell = endpoint.newDoorbell();
      Selector selector = Selector.open()) {
    IO.println("listening on port " + listener.address().getPort());
    doorbell.channel().register(selector, SelectionKey.OP_READ);
    CompletionQueue received = endpoint.newCompletionQueue();

    // Nothing here waits for a client, so one that is slow or dies holds up no other.
    while (true) {
      listener.accept(Duration.ZERO).ifPresent(client -> IO.println("welcome, " + client));

      var message = endpoint.claim(Match.anyTag(), Duration.ZERO).orElse(null);
      if (message != null && message.envelope().length() > MOST_BYTES) {
        message.discard();
      } else if (message != null) {
        var room = MemorySegment.ofArray(new byte[Math.toIntExact(message.envelope().length())]);
        message.receive(room).attach(room).reportTo(received);
      }

      Request question = received.poll();
      if (question != null && question.failure().isEmpty()) {
        question.peer().send((MemorySegment) question.attachment(), question.tag());
      }

      // Arming is refused for as long as there may be more to see.
      if (doorbell.arm()) {
        selector.select();
        selector.selectedKeys().clear();
      }
    }
  }
}

void ask(Endpoint endpoint, int port) {
  Peer server = endpoint.connect(new InetSocketAddress("127.0.0.1", port), SECRET, PATIENCE);
  long tag = 0;
  for (String line; (line = IO.readln()) != null; tag++) {
    byte[] question = line.getBytes(StandardCharsets.UTF_8);
    byte[] answer = new byte[question.length];
    server.send(MemorySegment.ofArray(question), tag).await(PATIENCE);
    endpoint.receive(MemorySegment.ofArray(answer), Match.tag(tag).from(server)).await(PATIENCE);
    IO.println(new String(answer, StandardCharsets.UTF_8));
  }
}
