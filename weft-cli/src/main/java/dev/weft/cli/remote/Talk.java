package dev.weft.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.weft.cli.trunk.Strand;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.Optional;

/** Sends and receives {@link Message}s. */
final class Talk {
  private final Gson gson = new Gson();
  private final BufferedReader in;
  private final OutputStream out;

  Talk(Strand strand) {
    in = new BufferedReader(new InputStreamReader(strand.in(), UTF_8));
    out = strand.out();
  }

  /** If the trunk is down, the thread that receives finds that out. */
  synchronized void send(Message message) {
    String line = message.getClass().getSimpleName() + " " + gson.toJson(message) + "\n";
    try {
      out.write(line.getBytes(UTF_8));
    } catch (IOException down) {
      // See above.
    }
  }

  /** The next message, until the trunk is down. */
  Optional<Message> receive() throws IOException {
    String line = in.readLine();
    if (line == null) {
      return Optional.empty();
    }
    String[] parts = line.split(" ", 2);
    for (Class<?> type : Message.class.getPermittedSubclasses()) {
      if (parts.length == 2 && type.getSimpleName().equals(parts[0])) {
        try {
          return Optional.of((Message) gson.fromJson(parts[1], type));
        } catch (JsonParseException cutShort) {
          break;
        }
      }
    }
    throw new ProtocolException("a message cannot be read");
  }
}
