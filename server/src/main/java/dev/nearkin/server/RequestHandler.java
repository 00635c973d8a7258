package dev.nearkin.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.server.access.Token;
import dev.nearkin.server.api.Api;
import dev.nearkin.server.api.Download;
import dev.nearkin.server.api.Json;
import dev.nearkin.server.api.RefusedRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;

/** Checks each request's host, origin, size and token, in that order, and writes its answer. */
final class RequestHandler extends Handler.Abstract {
  static final String API = "/api/v1";

  private static final int LARGEST_BODY = 1 << 20;
  private static final String JSON = "application/json";
  private static final String BEARER = "Bearer ";
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private final Address address;
  private final Function<String, Optional<Token>> tokens;
  private final Api api;

  RequestHandler(Address address, Function<String, Optional<Token>> tokens, Api api) {
    this.address = address;
    this.tokens = tokens;
    this.api = api;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    Object answer;
    try {
      answer = answer(request);
    } catch (RuntimeException failure) {
      RefusedRequest refusal = api.explain(failure);
      Runnable reply = () -> refuse(refusal, response, callback);
      if (request.getLength() > 0 && request.getLength() <= LARGEST_BODY) {
        // A client that is still sending could miss the answer. No thread waits for it.
        Content.Source.consumeAll(request, Callback.from(reply));
      } else {
        reply.run();
      }
      return true;
    }
    if (answer instanceof Download download) {
      send(download, response);
      callback.succeeded();
    } else if (answer instanceof StaticFile file) {
      send(file.type(), file.content(), response, callback);
    } else {
      send(JSON, Json.write(answer), response, callback);
    }
    return true;
  }

  /** Answers for Jetty, when a request is too large or malformed to reach {@link #handle}. */
  static boolean handleError(Request unused, Response response, Callback callback) {
    int status = response.getStatus();
    refuse(new RefusedRequest(status, HttpStatus.getMessage(status) + "."), response, callback);
    return true;
  }

  private Object answer(Request request) {
    checkSender(request);
    if (request.getLength() > LARGEST_BODY) {
      throw tooLarge();
    }
    String path = request.getHttpURI().getDecodedPath();
    boolean reads = List.of("GET", "HEAD").contains(request.getMethod());
    if (reads && path.equals(API + "/health")) {
      return Json.object("status", "ok");
    }
    Optional<StaticFile> file = reads ? StaticFile.at(path) : Optional.empty();
    if (file.isPresent()) {
      return file.get();
    }
    if (!path.startsWith(API + "/")) {
      throw new RefusedRequest(RefusedRequest.NOT_FOUND, "There is no such page.");
    }
    return api.answer(
        token(request),
        new Api.Request(
            request.getMethod(),
            path.substring(API.length()),
            query(request),
            () -> body(request)));
  }

  private void checkSender(Request request) {
    String host = request.getHeaders().get(HttpHeader.HOST);
    if (host == null || !address.answersTo(Request.getServerName(request))) {
      throw new RefusedRequest(
          RefusedRequest.FORBIDDEN,
          "This server does not answer to that name. See serve's --allow-host.");
    }
    // Either scheme, since a proxy in front may terminate TLS.
    String origin = request.getHeaders().get(HttpHeader.ORIGIN);
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new RefusedRequest(
          RefusedRequest.FORBIDDEN, "Requests from other origins are not served.");
    }
  }

  private Token token(Request request) {
    String header = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      throw new RefusedRequest(
          RefusedRequest.UNAUTHORIZED, "Send a token, as: Authorization: Bearer TOKEN");
    }
    return tokens
        .apply(header.substring(BEARER.length()).strip())
        .orElseThrow(
            () ->
                new RefusedRequest(
                    RefusedRequest.UNAUTHORIZED, "This token is unknown or revoked."));
  }

  private static Map<String, String> query(Request request) {
    Fields fields;
    try {
      fields = Request.extractQueryParameters(request, UTF_8);
    } catch (RuntimeException e) {
      throw new UsageException("The query is not percent-encoded UTF-8.", e);
    }
    Map<String, String> query = new HashMap<>();
    for (Fields.Field field : fields) {
      if (field.getValues().size() > 1) {
        throw new UsageException("\"" + field.getName() + "\" is given twice.");
      }
      query.put(field.getName(), field.getValue());
    }
    return query;
  }

  private static byte[] body(Request request) {
    try {
      byte[] body = Request.asInputStream(request).readNBytes(LARGEST_BODY + 1);
      if (body.length > LARGEST_BODY) {
        throw tooLarge();
      }
      return body;
    } catch (IOException e) {
      throw new UsageException("The body was cut short.", e);
    }
  }

  private static RefusedRequest tooLarge() {
    return new RefusedRequest(RefusedRequest.TOO_LARGE, "A request's body may have at most 1 MB.");
  }

  private static void refuse(RefusedRequest refusal, Response response, Callback callback) {
    response.setStatus(refusal.status());
    // The body may be unread, and a client must not send its next request behind it.
    response.getHeaders().put(HttpHeader.CONNECTION, "close");
    if (refusal.status() == RefusedRequest.UNAUTHORIZED) {
      response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
    }
    send(JSON, Json.write(refusal.toJson()), response, callback);
  }

  private static void send(String type, byte[] content, Response response, Callback callback) {
    describe(response, type, content.length);
    response.write(true, ByteBuffer.wrap(content), callback);
  }

  private static void send(Download download, Response response) throws IOException {
    try (download) {
      Path file = download.file();
      download.headers().forEach(response.getHeaders()::put);
      describe(response, "application/octet-stream", Files.size(file))
          .put("Content-Disposition", "attachment; filename=\"" + file.getFileName() + "\"");
      try (OutputStream out = Content.Sink.asOutputStream(response)) {
        Files.copy(file, out);
      }
    }
  }

  private static HttpFields.Mutable describe(Response response, String type, long length) {
    return response
        .getHeaders()
        .put(HttpHeader.CONTENT_TYPE, type)
        .put(HttpHeader.CONTENT_LENGTH, length)
        .put(HttpHeader.CACHE_CONTROL, "no-store")
        .put("Content-Security-Policy", POLICY)
        .put("X-Content-Type-Options", "nosniff")
        .put("Referrer-Policy", "same-origin")
        .put("Cross-Origin-Resource-Policy", "same-origin");
  }
}
