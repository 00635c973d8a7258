package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.ListingFormat;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.query.Regrouping;
import dev.nearkin.pipelines.query.Regrouping.Changes;
import dev.nearkin.pipelines.query.Regrouping.Example;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Level;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = "Show the groups that merge or split, and the pivots that change.")
final class CompareCommand extends WorkspaceCommand {
  @Parameters(
      arity = "0..2",
      paramLabel = "N",
      description = "[FROM] TO. Default: from the active generation to the newest other one")
  List<Integer> numbers = new ArrayList<>();

  @Option(
      names = "--examples",
      paramLabel = "N",
      description = "How many of each kind of change to show. Default: 5")
  int examples = 5;

  @Option(names = "--domain", paramLabel = "DOMAIN", description = "Only this domain.")
  @Nullable String domain;

  @Mixin FormatOption format;

  @Override
  int execute() {
    Snapshot state = workspace().latest();
    Manifest manifest = state.manifest();
    Slice from =
        new Slice(
            state, numbers.size() == 2 ? numbers.get(0) : manifest.activeGeneration(), domain);
    Slice to =
        new Slice(
            state,
            numbers.isEmpty() ? newestOther(manifest) : numbers.get(numbers.size() - 1),
            domain);
    List<Regrouping> levels =
        Level.VERIFIED.stream()
            .map(level -> Regrouping.between(from, to, level, Math.max(0, examples)))
            .toList();
    if (format.isTable()) {
      printProfiles(manifest, from.generation(), to.generation(), levels.get(0).documents());
      printCounts(levels);
      levels.forEach(this::printExamples);
      if (to.generation() != manifest.activeGeneration()) {
        note("To switch: " + suggest("generations activate " + to.generation()));
      }
    } else {
      list(levels);
    }
    return DONE;
  }

  private int newestOther(Manifest manifest) {
    return manifest.generations().stream()
        .mapToInt(Generation::number)
        .filter(number -> number != manifest.activeGeneration())
        .max()
        .orElseThrow(
            () ->
                new UsageException(
                    "There is only one generation. Build another, for example with: "
                        + suggest("run --new-generation --threshold 0.8")));
  }

  private void printProfiles(Manifest manifest, int from, int to, long documents) {
    print(
        "From generation %s to generation %s, over the %s that both have"
            .formatted(from, to, Figures.count(documents, "document")));
    Settings later = Settings.of(manifest, to);
    Settings earlier = Settings.of(manifest, from);
    for (String key : earlier.differencesFrom(later)) {
      print("  " + key + ": " + earlier.get(key) + " -> " + later.get(key));
    }
    print("");
  }

  private void printCounts(List<Regrouping> levels) {
    new Columns<Regrouping>()
        .add("level", each -> each.level().key())
        .add("groups merged", each -> each.merged().groups())
        .add("groups split", each -> each.split().groups())
        .add("pivots changed", each -> each.pivots().groups())
        .add("documents with another pivot", Regrouping::repivoted)
        .print(ListingFormat.TABLE, out(), levels::forEach);
  }

  private void printExamples(Regrouping each) {
    String level = each.level().key();
    printExamples("Merged at " + level + ", now together:", " and ", each.merged());
    printExamples("Split at " + level + ", now apart:", " and ", each.split());
    printExamples("Same members at " + level + ", another pivot:", " -> ", each.pivots());
  }

  private void printExamples(String heading, String joint, Changes changes) {
    if (!changes.examples().isEmpty()) {
      print("");
      print(heading);
      changes.examples().forEach(example -> print("  " + words(example, joint)));
    }
  }

  private void list(List<Regrouping> levels) {
    new Columns<Regrouping>()
        .add("level", each -> each.level().key())
        .add("documents", Regrouping::documents)
        .add("merged", each -> each.merged().groups())
        .add("split", each -> each.split().groups())
        .add("pivots_changed", each -> each.pivots().groups())
        .add("repivoted", Regrouping::repivoted)
        .add("merged_examples", each -> pairs(each.merged()))
        .add("split_examples", each -> pairs(each.split()))
        .add("pivot_examples", each -> pairs(each.pivots()))
        .print(format.format, out(), levels::forEach);
  }

  private static List<List<String>> pairs(Changes changes) {
    return changes.examples().stream()
        .map(example -> List.of(example.a().toString(), example.b().toString()))
        .toList();
  }

  private static String words(Example example, String joint) {
    String domain = example.a().domain();
    return example.a() + joint + example.b() + (domain.isEmpty() ? "" : " (in " + domain + ")");
  }
}
