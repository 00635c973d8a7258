package dev.nearkin.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a release listed for a fixture: a CSV file for each command, named for its arguments. */
final class StoredListings {
  private StoredListings() {}

  static void assertUnchanged(Path fixture, Shell shell) throws IOException {
    List<Path> listings;
    try (Stream<Path> files = Files.list(fixture.resolve("listings"))) {
      listings = files.toList();
    }
    assertThat(listings, not(empty()));
    for (Path listing : listings) {
      String command = listing.getFileName().toString().replace(".csv", "");
      List<Map<String, String>> then = Shell.parseCsv(Files.readString(listing));
      List<Map<String, String>> now = shell.rows(command.split("_"));
      // A later version may add columns.
      for (String column : then.get(0).keySet()) {
        assertThat(
            command + " " + column, Shell.column(now, column), is(Shell.column(then, column)));
      }
    }
  }
}
