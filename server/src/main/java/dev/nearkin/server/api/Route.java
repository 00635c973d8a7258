package dev.nearkin.server.api;

import dev.nearkin.server.access.Permission;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One operation of the API.
 *
 * @param path below {@code /api/v1}; a segment in braces is an argument
 * @param permission null if any token will do
 * @param everyDomain whether it changes or shows all domains, so that the token must have them all
 * @param arguments those that it takes beside {@code domain} and the path's
 * @param action gives what is written as JSON, or a {@link Download}
 */
public record Route(
    String method,
    String path,
    @Nullable Permission permission,
    boolean everyDomain,
    List<String> arguments,
    Function<Call, Object> action) {

  static Route get(
      String path,
      @Nullable Permission permission,
      Function<Call, Object> action,
      String... arguments) {
    return new Route("GET", path, permission, false, List.of(arguments), action);
  }

  static Route post(
      String path, Permission permission, Function<Call, Object> action, String... arguments) {
    return new Route("POST", path, permission, false, List.of(arguments), action);
  }

  static Route postForEveryDomain(String path, Function<Call, Object> action, String... arguments) {
    return new Route("POST", path, Permission.MANAGE, true, List.of(arguments), action);
  }

  static Route getForEveryDomain(String path, Function<Call, Object> action, String... arguments) {
    return new Route("GET", path, Permission.MANAGE, true, List.of(arguments), action);
  }

  /** The path's arguments, if it is this route's. */
  Optional<Map<String, String>> match(String requested) {
    String[] own = path.split("/", -1);
    String[] given = requested.split("/", -1);
    if (own.length != given.length) {
      return Optional.empty();
    }
    Map<String, String> found = new HashMap<>();
    for (int i = 0; i < own.length; i++) {
      if (own[i].startsWith("{") && !given[i].isEmpty()) {
        found.put(own[i].substring(1, own[i].length() - 1), given[i]);
      } else if (!own[i].equals(given[i])) {
        return Optional.empty();
      }
    }
    return Optional.of(found);
  }
}
