package dev.nearkin.server.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.server.access.Permission;
import dev.nearkin.server.access.Token;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a request's route, and calls it if the token permits that. Thread-safe. */
public final class Api implements AutoCloseable {
  private final LatestState latest;
  private final Faults faults;
  private final ResolveRoutes resolve;
  private final PlanRoutes plans;
  private final List<Route> routes;

  /**
   * A request, with its path and query decoded.
   *
   * @param path below {@code /api/v1}
   * @param body read only once the token is known to permit the route
   */
  public record Request(
      String method, String path, Map<String, String> query, Supplier<byte[]> body) {}

  public Api(ServerContext context) {
    latest = new LatestState(context.workspace());
    faults = new Faults(context.workspace(), context.log());
    Changes changes = new Changes(context.engine(), faults);
    resolve = new ResolveRoutes(latest, context.log());
    plans = new PlanRoutes(latest, changes);
    routes =
        Stream.of(
                new OverviewRoutes(latest, resolve::retrieval).all(),
                new GroupRoutes(latest).all(),
                new CompareRoutes(latest).all(),
                new LabelRoutes(latest, changes).all(),
                plans.all(),
                new RuleRoutes(latest, changes).all(),
                new HoldRoutes(latest, changes).all(),
                new SettingsRoutes(latest, changes).all(),
                new RunRoutes(latest, changes, context.openStorage()).all(),
                new OverlayRoutes(latest, changes).all(),
                resolve.all(),
                new MatchRoutes(latest).all(),
                new DocumentRoutes(latest).all(),
                new PassageRoutes(latest, changes).all(),
                new ThreadRoutes(latest, changes).all(),
                new GenerationRoutes(latest).all(),
                changes.routes())
            .flatMap(List::stream)
            .toList();
  }

  public List<Route> routes() {
    return routes;
  }

  /**
   * Gives what to write as JSON, or a {@link Download}. Whatever fails is a {@link RefusedRequest}.
   */
  public Object answer(Token token, Request request) {
    try {
      Route route = find(request);
      authorize(token, route);
      return call(route, new Call(token, arguments(route, request), latest::hasDomains));
    } catch (RuntimeException failure) {
      throw faults.explain(failure, token.managesEveryDomain());
    }
  }

  /** What a caller without a token is told of a failure. */
  public RefusedRequest explain(RuntimeException failure) {
    return faults.explain(failure, false);
  }

  @Override
  public void close() {
    resolve.close();
    plans.close();
  }

  private Route find(Request request) {
    List<Route> atPath =
        routes.stream().filter(route -> route.match(request.path()).isPresent()).toList();
    if (atPath.isEmpty()) {
      throw new RefusedRequest(
          RefusedRequest.NOT_FOUND, "There is no such route. See /api/v1/openapi.yaml.");
    }
    String methods = atPath.stream().map(Route::method).collect(Collectors.joining(" or "));
    return atPath.stream()
        .filter(route -> route.method().equals(request.method()))
        .findAny()
        .orElseThrow(
            () -> new RefusedRequest(RefusedRequest.WRONG_METHOD, "Use " + methods + " here."));
  }

  private static void authorize(Token token, Route route) {
    Permission needed = route.permission();
    if (needed != null && !token.permits(needed)) {
      throw new RefusedRequest(
          RefusedRequest.FORBIDDEN, "This token lacks the permission " + needed.key() + ".");
    }
    if (route.everyDomain() && !token.managesEveryDomain()) {
      throw new RefusedRequest(
          RefusedRequest.FORBIDDEN, "This needs the permission manage on every domain.");
    }
  }

  /**
   * An unknown name is refused, since a misspelt "domain" would silently select the default domain.
   */
  private static ObjectNode arguments(Route route, Request request) {
    ObjectNode arguments = Json.read(request.body().get());
    request
        .query()
        .forEach(
            (name, value) -> {
              if (arguments.replace(name, arguments.textNode(value)) != null) {
                throw new UsageException("\"" + name + "\" is given twice.");
              }
            });
    List<String> known = Stream.concat(Stream.of("domain"), route.arguments().stream()).toList();
    arguments
        .fieldNames()
        .forEachRemaining(
            name -> {
              if (!known.contains(name)) {
                throw new UsageException(
                    "This route has no \"%s\". It takes: %s."
                        .formatted(name, String.join(", ", known)));
              }
            });
    route.match(request.path()).orElseThrow().forEach(arguments::put);
    return arguments;
  }

  private Object call(Route route, Call call) {
    if (!route.method().equals("GET")) {
      return route.action().apply(call);
    }
    int state = latest.state().manifest().number();
    try {
      return route.action().apply(call);
    } catch (NearkinException failure) {
      // Compaction may have removed the files of that state.
      if (!latest.workspace().hasChangedSince(state)) {
        throw failure;
      }
      return route.action().apply(call);
    }
  }
}
