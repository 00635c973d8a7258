package dev.nearkin.cli.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.nearkin.cli.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Runs on a mock of S3 on loopback, which refuses some requests as Amazon's service does. */
public final class S3RefusalsTest {
  private static final Map<String, String> OBJECTS =
      Map.of(
          "in/a.txt", "the same words",
          "in/b.txt", "the same words",
          "in/c.jsonl", "{\"id\": \"c\", \"text\": \"the same words\"}\n");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Properties properties = (Properties) System.getProperties().clone();
  private final Set<String> archived = ConcurrentHashMap.newKeySet();
  private final Set<String> fetched = ConcurrentHashMap.newKeySet();

  /** By method and key, how many more requests are told to slow down. */
  private final Map<String, AtomicInteger> busy = new ConcurrentHashMap<>();

  private HttpServer server;
  private Shell shell;

  @Before
  public void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext("/", this::serve);
    server.start();
    System.setProperty("aws.disableEc2Metadata", "true");
    System.setProperty("aws.accessKeyId", "test");
    System.setProperty("aws.secretAccessKey", "test");
    shell = new Shell(folder.getRoot().toPath());
  }

  @After
  public void stop() {
    server.stop(0);
    System.setProperties(properties);
  }

  @Test
  public void anArchivedObjectCostsOnlyItselfUntilItIsRestored() {
    archived.addAll(List.of("in/b.txt", "in/c.jsonl"));
    run();

    assertThat(statuses(), contains("ok", "unreadable"));
    List<String> reasons =
        List.of(
            shell.results().get("in/b.txt").get("detail"),
            shell.rows("rejects").get(0).get("reason"));
    assertThat(
        reasons, everyItem(allOf(containsString("is archived"), containsString("restore-object"))));

    archived.clear();
    fetched.clear();
    run();

    assertThat(statuses(), contains("ok", "ok", "ok"));
    assertThat(shell.rows("rejects"), empty());
    assertThat(fetched, not(hasItem("in/a.txt")));
  }

  @Test
  public void aSyncDeletesNothingOfAnObjectThatWasArchivedSince() {
    run();
    archived.add("in/c.jsonl");

    String refusal =
        shell.refused("run", "s3://bucket/in", endpoint(), "--runner=direct", "--sync", "--reread");

    assertThat(refusal, containsString("c.jsonl could not be read"));
    assertThat(statuses(), contains("ok", "ok", "ok"));
  }

  /** Amazon's library would give up at the fourth refusal. */
  @Test
  public void aRunRidesOutBeingToldToSlowDown() {
    busy.put("HEAD in/a.txt", new AtomicInteger(4));
    busy.put("GET in/b.txt", new AtomicInteger(4));
    run();

    assertThat(statuses(), contains("ok", "ok", "ok"));
    busy.values().forEach(left -> assertThat(left.get() < 0, is(true)));
  }

  private void run() {
    shell.run("s3://bucket/in", endpoint());
  }

  private String endpoint() {
    return "--endpoint=http://127.0.0.1:" + server.getAddress().getPort();
  }

  private List<String> statuses() {
    return Shell.column(shell.rows("results"), "status");
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String key = exchange.getRequestURI().getPath().replaceFirst("/bucket/?", "");
      String method = exchange.getRequestMethod();
      String content = OBJECTS.get(key);
      if (busy.getOrDefault(method + " " + key, new AtomicInteger()).getAndDecrement() > 0) {
        reply(exchange, 503, "<Error><Code>SlowDown</Code></Error>");
      } else if (key.isEmpty()) {
        reply(exchange, 200, listing());
      } else if (content == null) {
        reply(exchange, 404, "");
      } else if (method.equals("HEAD")) {
        exchange.getResponseHeaders().add("Content-Length", String.valueOf(content.length()));
        reply(exchange, 200, "");
      } else if (archived.contains(key)) {
        reply(exchange, 403, "<Error><Code>InvalidObjectState</Code></Error>");
      } else {
        fetched.add(key);
        String range = exchange.getRequestHeaders().getFirst("Range");
        reply(exchange, 206, content.substring(Integer.parseInt(range.split("[=-]", 3)[1])));
      }
    }
  }

  private static String listing() {
    return OBJECTS.entrySet().stream()
        .map(
            each ->
                "<Contents><Key>%s</Key><Size>%d</Size></Contents>"
                    .formatted(each.getKey(), each.getValue().length()))
        .collect(Collectors.joining("", "<ListBucketResult>", "</ListBucketResult>"));
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    boolean bare = body.isEmpty() || exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, bare ? -1 : body.length());
    if (!bare) {
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
