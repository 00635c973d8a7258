package dev.nearkin.cli.command;

import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.query.DocumentName;
import dev.nearkin.pipelines.query.DocumentNames;
import dev.nearkin.pipelines.query.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Delete documents from the workspace. Their sources are not touched.")
final class DeleteCommand extends PipelineCommand {
  private static final int MOST_SHOWN = 20;

  @Parameters(arity = "1..*", paramLabel = "ID", description = "An id, its start, or ID@VERSION.")
  List<String> names;

  @Option(names = "--domain", paramLabel = "DOMAIN", description = "The documents' domain.")
  @Nullable String domain;

  @Override
  int execute() {
    Slice slice = Slice.of(workspace().latest(), domain);
    List<DocumentName> documents = DocumentNames.one(slice, names).stream().distinct().toList();
    Outcome outcome =
        jobs().delete(documents.stream().map(DocumentName::ordinal).sorted().toList());
    printWarnings(outcome);
    Summary summary = new Summary(this);
    summary.printEffects(outcome.counts());
    documents.stream().limit(MOST_SHOWN).forEach(document -> print("  " + document.identity()));
    if (documents.size() > MOST_SHOWN) {
      print("  and more");
    }
    summary.printGeneration(outcome.state().manifest(), outcome.generation());
    writeAutomaticOverlay(ThreadsCommand.follow(this, outcome));
    ConceptSummary.follow(this, outcome);
    PassagesCommand.follow(this, outcome);
    print("What changed: " + suggest("events --run " + outcome.state().manifest().run()));
    print("To erase the stored text: " + suggest("compact"));
    return DONE;
  }
}
