package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.Listing;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.Reject;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.read.split.PieceReader;
import dev.nearkin.pipelines.read.split.Splitter;
import dev.nearkin.pipelines.resolve.Match;
import dev.nearkin.pipelines.resolve.MatchFinder;
import dev.nearkin.pipelines.resolve.TextTooLargeException;
import dev.nearkin.pipelines.settings.Setting;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Status;
import dev.nearkin.transforms.normalize.Fingerprinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the stored documents that a new file or text matches. Stores nothing.")
final class MatchCommand extends WorkspaceCommand {
  /** These decide no match, so a file may lack the columns that the workspace has for them. */
  private static final List<Field> UNREAD =
      List.of(
          Field.READERS,
          Field.WEIGHT,
          Field.QUALITY,
          Field.MODIFIED,
          Field.SIGNED,
          Field.HOLD,
          Field.TITLE,
          Field.CUSTODIAN,
          Field.LOCATION);

  /** These are about the values of such fields. */
  private static final Set<String> UNUSED_FLAGS =
      Set.of("--date-order", "--decimal-mark", "--custodian-folder");

  @Parameters(
      arity = "0..*",
      paramLabel = "FILE",
      description = "A file, folder or glob, which is read as by run.")
  List<String> inputs = new ArrayList<>();

  @Option(names = "--text", paramLabel = "TEXT", description = "A text, in place of files.")
  @Nullable String text;

  @Option(
      names = "--as",
      paramLabel = "PRINCIPALS",
      description =
          "Only documents that this requester may read, as in resolve. May be repeated. Default: all documents")
  @Nullable List<String> principals;

  @Option(
      names = "--domain",
      paramLabel = "DOMAIN",
      description = "The domain to look in. Default: each record's own")
  @Nullable String domain;

  @Mixin FormatOption format;

  static CommandSpec create() {
    return SettingFlags.addTo(
        new MatchCommand(),
        setting ->
            setting.scope() == Setting.Scope.INPUT
                && !UNUSED_FLAGS.contains(setting.flag())
                && UNREAD.stream().noneMatch(field -> field.flag().equals(setting.flag())));
  }

  @Override
  int execute() {
    if (inputs.isEmpty() == (text == null)) {
      throw new UsageException("Name either files or a --text to match.");
    }
    Manifest manifest = workspace().latest().manifest();
    Settings settings =
        Settings.inForce(manifest)
            .with(SettingFlags.given(spec.commandLine().getParseResult(), this::note));
    Map<Field, String> fields = new HashMap<>(settings.read().fields());
    UNREAD.forEach(fields::remove);
    ReadSettings read =
        new ReadSettings(fields, settings.read().options()).inDomain(domain == null ? "" : domain);
    List<SourceFile> files = text == null ? list(read) : List.of();

    Answers answers = new Answers(settings.profile(), Settings.namesDomains(manifest));
    if (text != null) {
      answers.answer(Document.of(new DocumentId(read.domain(), "text", ""), text), null);
    }
    PieceReader reader = new PieceReader(read);
    for (SourceFile file : files) {
      if (Inputs.isTextAbove(TextTooLargeException.limit(settings.profile()), file, read)) {
        answers.refuse(
            file.name(), new TextTooLargeException(file.size(), settings.profile()).getMessage());
      } else {
        Splitter.split(file, read, Long.MAX_VALUE, piece -> reader.read(piece, answers));
      }
    }
    answers.finish();
    return DONE;
  }

  private List<SourceFile> list(ReadSettings read) {
    inputs.forEach(this::openStorage);
    Optional.ofNullable(read.options().get(ReadOption.VOLUME)).ifPresent(this::openStorage);
    List<SourceFile> files = Inputs.list(inputs, folder, read);
    // Its hints are about fields that matter to a run.
    Inputs.check(files, read);
    return files;
  }

  /** Lists the matches of each document as it is read. */
  private final class Answers implements RecordSink {
    private final @Nullable List<String> requester =
        principals == null ? null : ResolveCommand.requester(principals);
    private final MatchFinder finder = MatchFinder.open(folder);
    private final Listing listing =
        format.open(out(), "query", "domain", "id", "version", "level", "score", "conflict");
    private final Fingerprinter fingerprinter;
    private final boolean hasDomains;
    private long compared;
    private long matched;
    private long refused;

    Answers(Profile profile, boolean hasDomains) {
      fingerprinter = new Fingerprinter(profile);
      this.hasDomains = hasDomains;
    }

    @Override
    public void accept(SourceRecord record) {
      answer(record.toDocument(), record.unreadable());
    }

    @Override
    public void reject(Reject reject) {
      note("Not compared: " + reject.file() + ", line " + reject.line() + ": " + reject.reason());
    }

    @Override
    public void warn(String message) {
      note(message);
    }

    void answer(Document query, @Nullable String damage) {
      String name = query.id().toString();
      String own = query.id().domain();
      if (domain == null && hasDomains && own.isEmpty()) {
        refuse(name, "This workspace has domains. Name one with --domain.");
      } else if (domain != null && !own.equals(domain)) {
        refuse(name, "It is of the domain \"" + own + "\". Leave out --domain to look there.");
      } else {
        try {
          list(
              query,
              requester == null
                  ? finder.findIgnoringReaders(query)
                  : finder.find(query, requester));
          Status status = fingerprinter.apply(query).status();
          if (status != Status.OK) {
            note(
                "Not compared at every level: "
                    + name
                    + ": "
                    + (damage == null ? status.key() : damage));
          }
        } catch (TextTooLargeException e) {
          refuse(name, e.getMessage());
        }
      }
    }

    void finish() {
      if (compared > 0) {
        listing.finish();
        note(
            "Compared %s: %s with a match."
                .formatted(Figures.count(compared, "document"), Figures.count(matched)));
      }
      if (refused > 0 || compared == 0) {
        throw new UsageException(
            compared == 0
                ? "Nothing was compared."
                : "Refused " + Figures.count(refused, "other document") + ".");
      }
    }

    private void list(Document query, List<Match> matches) {
      compared++;
      matched += matches.isEmpty() ? 0 : 1;
      for (Match match : matches) {
        listing.row(
            query.id().toString(),
            match.id().domain(),
            match.id().id(),
            match.id().version(),
            match.level().key(),
            match.score(),
            match.conflict());
      }
    }

    void refuse(String name, @Nullable String reason) {
      refused++;
      note("Not compared: " + name + ": " + reason);
    }
  }
}
