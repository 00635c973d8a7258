package dev.nearkin.cli.runner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A session cluster, by the address of its REST API. It is asked before a job is built, since
 * Flink's own client retries in silence for a minute, and waits five minutes for a slot.
 */
record FlinkSession(String host, int port) {
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?:http://)?(\\w[-\\w.]*|\\[[0-9a-fA-F]*:[0-9a-fA-F:]*])(?::([0-9]{1,5}))?/?");
  private static final int USUAL_PORT = 8081;
  private static final int LAST_PORT = 65_535;
  private static final int CONNECT_MILLIS = 10_000;
  private static final int ANSWER_MILLIS = 60_000;

  /** What a cluster says of itself. */
  record Overview(String version, int slots, int freeSlots) {}

  static FlinkSession at(String master) {
    Matcher address = ADDRESS.matcher(master);
    if (address.matches()) {
      int port = address.group(2) == null ? USUAL_PORT : Integer.parseInt(address.group(2));
      if (port > 0 && port <= LAST_PORT) {
        return new FlinkSession(address.group(1), port);
      }
    }
    throw new UsageException(
        "Cannot use --flinkMaster=%s. Give the JobManager's HOST:PORT, or [local] for Flink inside this process."
            .formatted(master));
  }

  String address() {
    return host + ":" + port;
  }

  void checkListening() {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(host, port), CONNECT_MILLIS);
    } catch (IOException e) {
      throw new NearkinException(
          "Nothing answers at %s. Give --flinkMaster the JobManager's REST address (usually port %d), or start a cluster to try with the script that is beside nearkin: flink-cluster start"
              .formatted(address(), USUAL_PORT),
          e);
    }
  }

  Overview overview() {
    checkListening();
    try {
      HttpURLConnection request =
          (HttpURLConnection)
              URI.create("http://" + address() + "/overview")
                  .toURL()
                  .openConnection(Proxy.NO_PROXY);
      request.setInstanceFollowRedirects(false);
      request.setConnectTimeout(CONNECT_MILLIS);
      request.setReadTimeout(ANSWER_MILLIS);
      try (InputStream body = request.getInputStream()) {
        JsonNode answer = new ObjectMapper().readTree(body);
        if (!answer.has("slots-total")) {
          throw new IOException("the answer has no slots");
        }
        return new Overview(
            answer.path("flink-version").asText(),
            answer.path("slots-total").asInt(),
            answer.path("slots-available").asInt());
      }
    } catch (IOException e) {
      throw new NearkinException(
          "What answers at %s is not Flink's REST API. Check the port (usually %d). For a cluster with TLS, name its configuration with --flinkConfDir=DIR."
              .formatted(address(), USUAL_PORT),
          e);
    }
  }
}
