package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.Listing;
import dev.nearkin.pipelines.ledger.DedupDocuments;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.query.Rejects;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.ThreadBuild;
import dev.nearkin.pipelines.settings.PendingSettings;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.LostChanges;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.ShingleUnit;
import dev.nearkin.transforms.model.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show what a workspace holds, and what changed it last.")
final class StatusCommand extends WorkspaceCommand {
  @Mixin FormatOption format;

  @Override
  int execute() {
    Snapshot state = workspace().latest();
    long bytes = state.manifest().files().stream().mapToLong(TableFile::bytes).sum();
    if (format.isTable()) {
      describe(state, bytes);
    } else {
      list(state, bytes);
    }
    LostChanges.find(state).ifPresent(message -> note("Warning: " + message));
    return DONE;
  }

  private void describe(Snapshot state, long bytes) {
    Manifest manifest = state.manifest();
    Change change = manifest.change();
    print("Workspace:   " + state.workspace().root() + " (" + Figures.bytes(bytes) + ")");
    print("Last run:    " + manifest.run());
    print("Last change: " + change.kind() + " at " + change.time() + " by " + change.user());
    if (change.counts().get(Counts.RECORDS) > 0) {
      print("             " + Summary.records(change.counts()));
    }
    print("Generation:  " + manifest.activeGeneration() + " of " + manifest.generations().size());
    print("Profile:     " + describe(Slice.of(state).profile()));
    print("");
    new Summary(this).printGeneration(manifest, manifest.activeGeneration());
    long removed = removed(state);
    if (removed > 0) {
      print(Figures.count(removed, "document") + " removed by dedup: " + suggest("dedup list"));
    }
    long unknown = new DedupDocuments(state).countUnknownExtras();
    if (unknown > 0) {
      print(
          Figures.count(unknown, "document")
              + " with unknown extras, removed only for identical bytes. To read their files again: "
              + suggest("run --reread"));
    }
    ThreadBuild.of(Slice.of(state)).ifPresent(build -> ThreadsCommand.warnIfStale(this, build));
    long rejects = Rejects.count(state);
    if (rejects > 0) {
      print(Figures.count(rejects, "rejected record") + ": " + suggest("rejects"));
    }
    if (!manifest.pending().isEmpty()) {
      print(
          Figures.count(manifest.pending().size(), "pending setting")
              + (PendingSettings.alterProfile(manifest) ? ", for a new generation: " : ": ")
              + suggest("config show"));
    }
  }

  private static long removed(Snapshot state) {
    long count = 0;
    try (Removals removals = Removals.scan(state)) {
      while (removals.next() != null) {
        count++;
      }
    }
    return count;
  }

  private static String describe(Profile profile) {
    return "shingles of "
        + profile.shingleSize()
        + " "
        + profile.shingleUnit().name().toLowerCase(Locale.ROOT)
        + (profile.shingleUnit() == ShingleUnit.CODE ? " tokens" : "")
        + ", threshold "
        + profile.threshold()
        + (profile.fixedThreshold() ? " (fixed)" : " (adjusted for size)")
        + (profile.ignoreNumbers() ? ", numbers ignored" : "")
        + (profile.ignoreAccents() ? ", accents ignored" : "")
        + (profile.conflictGuard() ? "" : ", no conflict guard");
  }

  /** One row, with the same columns whatever the workspace holds. */
  private void list(Snapshot state, long bytes) {
    Manifest manifest = state.manifest();
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("workspace", state.workspace().root());
    row.put("bytes", bytes);
    row.put("run", manifest.run());
    row.put("generation", manifest.activeGeneration());
    row.put("last_change", manifest.change().kind());
    row.put("last_change_time", manifest.change().time());
    row.put("pending_settings", manifest.pending().size());
    row.put("rejects", Rejects.count(state));
    row.put("removed", removed(state));
    List<String> names =
        new ArrayList<>(List.of(Counts.DOCUMENTS, Counts.EDGES, Counts.BRIDGES, Counts.CONFLICTS));
    for (Level level : Level.VERIFIED) {
      names.addAll(List.of(Counts.groups(level), Counts.members(level)));
    }
    for (Status status : Status.values()) {
      names.add(Counts.status(status));
    }
    names.forEach(name -> row.put(name, manifest.active().counts().get(name)));
    row.put("unknown_extras", new DedupDocuments(state).countUnknownExtras());
    Listing listing = format.open(out(), row.keySet().toArray(new String[0]));
    listing.row(row.values().toArray());
    listing.finish();
  }
}
