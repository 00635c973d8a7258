package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Listing;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.fields.Principals;
import dev.nearkin.pipelines.resolve.Alternate;
import dev.nearkin.pipelines.resolve.Representative;
import dev.nearkin.pipelines.resolve.Resolver;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.transforms.model.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Fold search hits into one for each set of duplicates, as one requester sees them.")
final class ResolveCommand extends WorkspaceCommand {
  @Parameters(arity = "1..*", paramLabel = "ID", description = "A hit: a whole id, or ID@VERSION.")
  List<String> hits;

  @Option(
      names = "--as",
      required = true,
      paramLabel = "PRINCIPALS",
      description =
          "All that the requester is: user, groups and roles, written as in the readers field. A JSON list can hold any name. May be repeated.")
  List<String> principals;

  @Option(names = "--domain", paramLabel = "DOMAIN", description = "The requester's domain.")
  @Nullable String domain;

  @Option(
      names = "--level",
      paramLabel = "exact|text|near",
      description = "The loosest match that is folded. Default: near")
  Level level = Level.NEAR;

  @Option(names = "--allow-conflicts", description = "Fold a match even if its facts differ.")
  boolean allowConflicts;

  @Mixin FormatOption format;

  @Override
  int execute() {
    if (level == Level.CONCEPT) {
      throw new UsageException(
          "resolve has no concept level, since a model learns from documents that the requester cannot read. Use exact, text or near.");
    }
    List<String> requester = requester(principals);
    // Read from the settings, since an error that depended on the documents would reveal some.
    if (domain == null && Settings.namesDomains(workspace().latest().manifest())) {
      throw new UsageException("This workspace has domains. Name the requester's with --domain.");
    }
    List<Representative> shown =
        Resolver.open(folder)
            .withLevel(level)
            .withConflictsAllowed(allowConflicts)
            .resolve(domain == null ? "" : domain, requester, hits);
    Listing listing = format.open(out(), "id", "version", "alternates", "similarities");
    for (Representative each : shown) {
      listing.row(
          each.id().id(),
          each.id().version(),
          each.alternates().stream().map(alternate -> alternate.id().toString()).toList(),
          each.alternates().stream().map(Alternate::similarity).toList());
    }
    listing.finish();
    return DONE;
  }

  /** The principals in all the values of {@code --as}. */
  static List<String> requester(List<String> values) {
    return values.stream().flatMap(each -> parse(each).stream()).toList();
  }

  private static List<String> parse(String names) {
    return Principals.parse(names)
        .orElseThrow(
            () ->
                new UsageException(
                    "--as %s is not a list of names. Write a,b or a JSON list such as '[\"a\", \"b\"]'."
                        .formatted(names)));
  }
}
