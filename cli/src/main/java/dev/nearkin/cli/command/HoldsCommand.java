package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.Listing;
import dev.nearkin.pipelines.ledger.HoldChanges;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.query.HeldDocument;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.HoldRow;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.DocumentId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Put documents under legal hold, so that nothing removes or deletes them.",
    subcommands = {
      HoldsCommand.Add.class,
      HoldsCommand.Release.class,
      HoldsCommand.ListHolds.class
    })
final class HoldsCommand extends HelpOption {

  @Command(name = "add", description = "Add holds. A removed document that they cover comes back.")
  static final class Add extends WorkspaceCommand {
    @Parameters(paramLabel = "ID", description = ScopeOptions.IDS)
    List<String> ids = new ArrayList<>();

    @Mixin ScopeOptions options;

    @Option(
        names = "--reason",
        paramLabel = "TEXT",
        description = "Why, such as the matter's name.")
    String reason = "";

    @Override
    int execute() {
      Snapshot base = workspace().latest();
      List<Scope> scopes = options.of(this, base, ids);
      HoldChanges.Done done = new HoldChanges(base, user()).add(scopes, reason);
      if (done.holds().isEmpty()) {
        print("These holds are in force already.");
        return DONE;
      }
      print(
          "Added %s on %s."
              .formatted(
                  Figures.count(done.holds().size(), "hold"),
                  Figures.count(heldWithin(done.state(), scopes), "document")));
      noteRestored(done.state());
      return DONE;
    }
  }

  @Command(name = "release", description = "Release holds, named as they were added.")
  static final class Release extends WorkspaceCommand {
    @Parameters(paramLabel = "ID", description = ScopeOptions.IDS)
    List<String> ids = new ArrayList<>();

    @Mixin ScopeOptions options;

    @Option(
        names = "--only-reason",
        paramLabel = "TEXT",
        description = "Only the holds that were added with this reason.")
    @Nullable String reason;

    @Override
    int execute() {
      Snapshot base = workspace().latest();
      List<Scope> scopes = options.of(this, base, ids);
      HoldChanges.Done done = new HoldChanges(base, user()).release(scopes, reason);
      print("Released " + Figures.count(done.holds().size(), "hold") + ".");
      long still = heldWithin(done.state(), scopes);
      if (still > 0) {
        note(
            "Still held, by another hold or by their own hold field: %s. To see: %s"
                .formatted(Figures.count(still, "document"), suggest("holds list")));
      }
      return DONE;
    }
  }

  @Command(name = "list", description = "List each held document, once for each hold on it.")
  static final class ListHolds extends WorkspaceCommand {
    @Mixin FormatOption format;

    @Option(names = "--domain", paramLabel = "DOMAIN", description = "Only this domain.")
    @Nullable String domain;

    @Override
    int execute() {
      Slice slice = Slice.of(workspace().latest(), domain);
      Listing listing =
          format.open(
              out(), "domain", "id", "version", "by", "prefix", "reason", "user", "created");
      HeldDocument.forEach(slice, held -> add(held, listing));
      listing.finish();
      return DONE;
    }

    private static void add(HeldDocument held, Listing listing) {
      DocumentId id = held.id();
      if (held.byField()) {
        listing.row(id.domain(), id.id(), id.version(), "field", null, null, null, null);
      }
      for (HoldRow hold : held.holds()) {
        listing.row(
            id.domain(),
            id.id(),
            id.version(),
            hold.prefix() ? "prefix" : "id",
            hold.prefix() ? hold.id() : null,
            hold.reason(),
            hold.user(),
            hold.created().toString());
      }
    }
  }

  private static long heldWithin(Snapshot state, List<Scope> scopes) {
    Predicate<DocumentId> named = Scope.anyOf(scopes);
    long[] count = {0};
    HeldDocument.forEach(Slice.of(state), held -> count[0] += named.test(held.id()) ? 1 : 0);
    return count[0];
  }
}
