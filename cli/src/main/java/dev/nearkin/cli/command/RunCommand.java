package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.runner.Runners;
import dev.nearkin.pipelines.concepts.embed.ModelFiles;
import dev.nearkin.pipelines.concepts.embed.Pooling;
import dev.nearkin.pipelines.concepts.model.ConceptMethod;
import dev.nearkin.pipelines.concepts.model.ConceptRules;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.RunRequest;
import dev.nearkin.pipelines.jobs.overlay.Overlay;
import dev.nearkin.pipelines.jobs.run.StoredSources;
import dev.nearkin.pipelines.query.Rejects;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.settings.PendingSettings;
import dev.nearkin.pipelines.settings.RunSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Read documents into a workspace, and group the duplicates.")
final class RunCommand extends PipelineCommand {
  @Parameters(paramLabel = "INPUT", description = "Files, folders or globs.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A YAML file of settings. Flags win over it.")
  @Nullable String config;

  @Option(names = "--sync", description = "Delete the documents that have gone from these inputs.")
  boolean sync;

  @Option(
      names = "--allow-empty",
      description = "Let --sync act on a folder or pattern that has no file left.")
  boolean allowEmpty;

  @Option(
      names = "--domain",
      paramLabel = "DOMAIN",
      description = "The domain of the documents in these inputs that have none of their own.")
  @Nullable String domain;

  @Option(
      names = "--reread",
      description = "Read unchanged files too. With no input, every file that was read before.")
  boolean reread;

  @Option(names = "--fresh", description = "Start again, without the earlier documents or profile.")
  boolean fresh;

  @Option(
      names = "--new-generation",
      description = "Group the stored documents again, beside the active results.")
  boolean newGeneration;

  @Option(names = "--replace", description = "Go on even if unrelated documents are replaced.")
  boolean replace;

  @Option(names = "--strict", description = "Exit with status 1 if the inputs have a reject.")
  boolean strict;

  @Option(names = "--dry-run", description = "Say what the inputs hold, and write nothing.")
  boolean dryRun;

  /** For run-local.sh, which cannot tell an input from an option's value. */
  @Option(names = "--default-input", hidden = true)
  @Nullable String defaultInput;

  @Override
  int execute() {
    long start = System.nanoTime();
    Map<String, String> requested = SettingFlags.requested(this, config);
    Snapshot before = workspace().latestOrEmpty();
    Manifest stored = before.manifest();
    if (fresh && newGeneration) {
      throw new UsageException(
          "--fresh starts again and --new-generation does not. Give only one.");
    }
    if (inputs.isEmpty() && !reread && !regroups(stored)) {
      if (defaultInput == null) {
        throw new UsageException("Name the files or folders to read: nearkin run INPUT...");
      }
      inputs.add(defaultInput);
    }
    List<String> toRead =
        reread && inputs.isEmpty() ? StoredSources.inputs(workspace().latestOrEmpty()) : inputs;
    toRead.forEach(input -> Runners.requireShared(input, runner, beamArguments));
    toRead.forEach(this::openStorage);
    RunSettings decided = RunSettings.decide(stored, requested, newGeneration, fresh);
    Overlay.automatic(workspace(), decided.settings()).ifPresent(this::check);
    checkPaths(decided.settings(), Settings.inForce(stored));
    if (dryRun) {
      survey(decided);
      return DONE;
    }
    Outcome outcome =
        jobs()
            .run(
                new RunRequest(
                    inputs,
                    requested,
                    sync,
                    fresh,
                    newGeneration,
                    replace,
                    reread,
                    allowEmpty,
                    domain));
    printWarnings(outcome);
    Summary summary = new Summary(this);
    summary.printRun(outcome, Duration.ofNanos(System.nanoTime() - start));
    if (reread) {
      summary.printUnknownExtras(outcome.state());
    }
    writeAutomaticOverlay(ThreadsCommand.follow(this, outcome));
    ConceptSummary.follow(this, outcome);
    PassagesCommand.follow(this, outcome);
    summary.printNextStep(outcome);
    return reportRejects(before, outcome, toRead);
  }

  private boolean regroups(Manifest stored) {
    return stored.hasRun() && !fresh && (newGeneration || PendingSettings.alterProfile(stored));
  }

  private void survey(RunSettings decided) {
    ReadSettings read = decided.settings().read();
    if (!inputs.isEmpty()) {
      survey(
          domain == null ? read : read.inDomain(domain),
          Inputs.list(inputs, workspace().root(), read));
    } else if (reread) {
      StoredSources stored = StoredSources.find(workspace().latest(), read);
      stored.present().forEach(this::survey);
      stored.warnings().forEach(this::note);
    }
    if (decided.newGeneration()) {
      print("The run would build a new generation.");
    }
    print("Nothing was written. To go ahead, leave out --dry-run.");
  }

  private void survey(ReadSettings read, List<SourceFile> files) {
    long bytes = files.stream().mapToLong(SourceFile::size).sum();
    print("Found " + Figures.count(files.size(), "file") + " (" + Figures.bytes(bytes) + ")");
    Inputs.survey(files, read).lines().forEach(this::print);
    out().flush();
    Inputs.check(files, read).forEach(this::note);
  }

  /** Checks the paths that are new or that this run needs. Any other stored path may be missing. */
  private void checkPaths(Settings settings, Settings before) {
    ConceptSettings concepts = new ConceptSettings(settings);
    String model = concepts.embeddingModel();
    boolean needed =
        concepts.followsRuns() && ConceptRules.of(concepts).uses(ConceptMethod.EMBEDDING);
    if (needed || !model.equals(new ConceptSettings(before).embeddingModel())) {
      openStorage(model);
      ModelFiles.at(model, Pooling.AUTO);
    }
    if (!Objects.equals(settings.read().ocrLanguages(), before.read().ocrLanguages())) {
      Inputs.requireOcr(settings.read());
    }
    String languages = "input.ocr_language";
    if (settings.read().ocrLanguages() == null
        && !settings.get(languages).equals(before.get(languages))) {
      note("Warning: --ocr-language alone reads no scans. Add --ocr.");
    }
    String volume = settings.read().options().get(ReadOption.VOLUME);
    if (volume != null) {
      openStorage(volume);
      if (!volume.equals(before.read().options().get(ReadOption.VOLUME)) && Inputs.isGone(volume)) {
        throw new UsageException(
            volume
                + " does not exist. --volume names the folder that a load file's paths start from.");
      }
    }
  }

  private void check(Overlay overlay) {
    openStorage(overlay.path());
    overlay.checkTarget();
  }

  /** Counts the stored rejects of unchanged files too, so a retry under --strict also fails. */
  private int reportRejects(Snapshot before, Outcome outcome, List<String> read) {
    long rejected =
        Math.max(outcome.counts().get(Counts.REJECTED), Rejects.count(outcome.state(), read));
    if (rejected == 0) {
      return DONE;
    }
    if (readNoRecord(before, outcome, read)) {
      note("Failed: every record that was read was rejected. To see why: " + suggest("rejects"));
      return FAILED;
    }
    note(
        (strict ? "Failed under --strict: " : "Warning: ")
            + Figures.count(rejected, "record")
            + " of these inputs "
            + (rejected == 1 ? "was" : "were")
            + " rejected. To see why: "
            + suggest("rejects"));
    return strict ? FAILED : DONE;
  }

  /**
   * Whether this run's records were all new rejects, or the inputs hold nothing else. So a retry
   * fails too, but not one that only tries an unreadable file among sound ones again.
   */
  private boolean readNoRecord(Snapshot before, Outcome outcome, List<String> read) {
    long records = outcome.counts().get(Counts.RECORDS);
    return records == outcome.counts().get(Counts.REJECTED)
        && (Rejects.areAll(outcome.state(), read)
            || (records > 0 && Rejects.count(outcome.state(), read) > Rejects.count(before, read)));
  }
}
