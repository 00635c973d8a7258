package dev.nearkin.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.jobs.FollowUp;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.threads.ThreadJob;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.ThreadBuild;
import dev.nearkin.pipelines.query.ThreadSummary;
import dev.nearkin.pipelines.query.ThreadTotals;
import dev.nearkin.pipelines.table.ThreadRow;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Thread the emails, and find those that have to be read.")
final class ThreadsCommand extends HelpOption {
  /** Deeper replies are drawn at this depth, with their own beside them. */
  private static final int DEEPEST_DRAWN = 20;

  static CommandSpec create() {
    return CommandSpec.forAnnotatedObject(new ThreadsCommand())
        .addSubcommand("build", CommandSpec.forAnnotatedObject(new Build()))
        .addSubcommand("list", CommandSpec.forAnnotatedObject(new ListThreads()))
        .addSubcommand("show", CommandSpec.forAnnotatedObject(new Show()))
        .addSubcommand("emails", CommandSpec.forAnnotatedObject(new Emails()));
  }

  /**
   * Builds after a change of the documents if the settings ask for that, or else says that a build
   * has gone stale. Returns the change with the state that follows.
   */
  static Outcome follow(PipelineCommand command, Outcome change) {
    if (!ThreadJob.isDueAfter(change)) {
      ThreadBuild.of(Slice.of(change.state())).ifPresent(build -> warnIfStale(command, build));
      return change;
    }
    FollowUp.attempt(
        () -> build(command, false),
        "the threads are out of date",
        "Once that is mended: " + command.suggest("threads build"),
        command::note);
    command.print("");
    return change.in(command.workspace().latest());
  }

  static void warnIfStale(WorkspaceCommand command, ThreadBuild build) {
    if (!build.hasEveryRun()) {
      command.noteStale("thread", "the last run");
    }
  }

  private static ThreadBuild lastBuild(WorkspaceCommand command, SliceOptions options) {
    ThreadBuild build = ThreadBuild.require(options.of(command.workspace()));
    warnIfStale(command, build);
    return build;
  }

  private static void build(PipelineCommand command, boolean fresh) {
    long start = System.nanoTime();
    Outcome outcome =
        new ThreadJob(command.workspace(), command.engine()).build(fresh, WorkspaceCommand.user());
    ThreadBuild build = ThreadBuild.require(Slice.of(outcome.state()));
    ThreadTotals totals = build.totals();
    command.print(
        outcome.changed()
            ? "Threaded the emails in "
                + Figures.duration(Duration.ofNanos(System.nanoTime() - start))
            : "The threads are current: no document has changed.");
    command.print(
        "  %s in %s = %s to read + %s covered by a later one + %s spare"
            .formatted(
                Figures.count(totals.emails(), "email"),
                Figures.count(totals.threads(), "thread"),
                Figures.count(totals.toRead()),
                Figures.count(totals.covered()),
                Figures.count(totals.spare())));
    if (totals.emails() == 0) {
      command.print(
          "  A record is an email if it has a column such as From, or its text opens with headers.");
    } else {
      command.print(
          "  Left to read: %d%% of the emails, with %d%% of the text"
              .formatted(
                  percent(totals.toRead(), totals.emails()),
                  percent(totals.bytesToRead(), totals.bytes())));
    }
    if (totals.altered() > 0) {
      command.print(
          "  %s quoted with other words: %s"
              .formatted(
                  Figures.count(totals.altered(), "email"),
                  command.suggest("threads emails --altered")));
    }
    if (totals.undated() > 0) {
      command.note(
          ("Warning: %s without a readable date, ordered by length. For dates such as 3/4/2024,"
                  + " read the inputs again: %s (or dmy)")
              .formatted(
                  Figures.count(totals.undated(), "email"),
                  command.suggest("run --reread --date-order mdy")));
    }
    long unknown = build.countEmailsWithoutHeaders();
    if (unknown > 0) {
      command.note(
          ("Warning: %s from an earlier release, which stored no headers, threaded by text alone."
                  + " To read the files again: %s, and then %s")
              .formatted(
                  Figures.count(unknown, "email"),
                  command.suggest("run --reread"),
                  command.suggest("threads build --fresh")));
    }
  }

  /** Rounded up, so that the reading never seems less than it is. */
  private static long percent(long part, long whole) {
    return whole == 0 ? 100 : (100 * part + whole - 1) / whole;
  }

  private static Columns<ThreadRow> columns() {
    return new Columns<ThreadRow>()
        .addDocument(ThreadRow::identity)
        .add("thread", ThreadRow::thread)
        .add("parent", ThreadRow::parent)
        .add("parent_version", ThreadRow::parentVersion)
        .add("depth", ThreadRow::depth)
        .add("action", ThreadRow::action)
        .add("inclusive", ThreadRow::inclusive)
        .add("reason", ThreadRow::reason)
        .add("covered_by", ThreadRow::coveredBy)
        .add("covered_by_version", ThreadRow::coveredByVersion)
        .add("spare", ThreadRow::spare)
        .add("duplicate_of", ThreadRow::duplicateOf)
        .add("duplicate_of_version", ThreadRow::duplicateOfVersion)
        .add("altered_in", ThreadRow::alteredIn)
        .add("altered_in_version", ThreadRow::alteredInVersion)
        .add("altered_words", ThreadRow::alteredWords)
        .add("edrm_hash", ThreadRow::edrmHash)
        .add("sender", ThreadRow::sender)
        .add("sent", row -> time(row.sent()))
        .add("subject", ThreadRow::subject);
  }

  private static @Nullable String time(@Nullable Instant instant) {
    return instant == null ? null : instant.toString();
  }

  @Command(description = "Put each stored email in its thread, and find the inclusive ones.")
  static final class Build extends PipelineCommand {
    @Option(names = "--fresh", description = "Forget the last build's threads and their ids.")
    boolean fresh;

    @Override
    int execute() {
      build(this, fresh);
      print("");
      print("Next: " + suggest("threads list") + ", or " + suggest("threads emails --to-read"));
      return DONE;
    }
  }

  @Command(description = "List the threads, the largest first.")
  static final class ListThreads extends WorkspaceCommand {
    @Mixin FormatOption format;
    @Mixin SliceOptions options;

    @Override
    int execute() {
      new Columns<ThreadSummary>()
          .add("domain", each -> each.top().domain())
          .add("thread", each -> each.top().thread())
          .add("emails", ThreadSummary::emails)
          .add("to_read", ThreadSummary::toRead)
          .add("spare", ThreadSummary::spare)
          .add("first", each -> time(each.first()))
          .add("last", each -> time(each.last()))
          .add("subject", each -> each.top().subject())
          .print(format.format, out(), lastBuild(this, options).threads()::forEach);
      return DONE;
    }
  }

  @Command(description = "Draw one thread as a tree.")
  static final class Show extends WorkspaceCommand {
    @Parameters(paramLabel = "ID", description = "The id of the thread, or of one of its emails.")
    String name = "";

    @Mixin FormatOption format;
    @Mixin SliceOptions options;

    @Override
    int execute() {
      ThreadBuild build = lastBuild(this, options);
      List<ThreadRow> tree = build.tree(build.threadNamed(name));
      if (!format.isTable()) {
        columns().print(format.format, out(), tree::forEach);
        return DONE;
      }
      String subject = tree.get(0).subject();
      print("Thread " + tree.get(0).thread() + (subject.isEmpty() ? "" : ": " + subject));
      print(
          "%s, %s to read (*)"
              .formatted(
                  Figures.count(tree.size(), "email"),
                  Figures.count(tree.stream().filter(ThreadRow::isToRead).count())));
      print("");
      draw(tree);
      return DONE;
    }

    private void draw(List<ThreadRow> tree) {
      Map<Long, Integer> lastReply = new HashMap<>();
      tree.forEach(each -> lastReply.put(each.parentOrdinal(), each.position()));
      // For each depth, the lines that run down from the replies above.
      String[] rails = new String[DEEPEST_DRAWN + 1];
      Arrays.fill(rails, "");
      for (ThreadRow email : tree) {
        int depth = Math.min(email.depth(), DEEPEST_DRAWN);
        boolean last = lastReply.getOrDefault(email.parentOrdinal(), 0) == email.position();
        String above = depth == 0 ? "" : rails[depth - 1];
        rails[depth] = depth == 0 ? "" : above + (last ? "   " : "|  ");
        if (email.spare()) {
          print("  " + rails[depth] + "= " + email.identity() + "  spare copy");
          continue;
        }
        print(
            (email.inclusive() ? "* " : "  ")
                + (depth == 0 ? "" : above + (last ? "`- " : "|- "))
                + (email.depth() > depth ? "(depth " + email.depth() + ") " : "")
                + describe(email));
        if (email.alteredWords() != null) {
          print("  %s! in %s: %s".formatted(rails[depth], email.alteredIn(), email.alteredWords()));
        }
      }
    }

    private static String describe(ThreadRow email) {
      return String.join(
          "  ",
          email.identity().toString(),
          requireNonNullElse(time(email.sent()), "no date"),
          email.sender(),
          email.action(),
          email.inclusive()
              ? "inclusive (" + email.reason() + ")"
              : "covered by " + email.coveredBy());
    }
  }

  @Command(description = "List each email with its thread, and whether it has to be read.")
  static final class Emails extends WorkspaceCommand {
    @Mixin FormatOption format;
    @Mixin SliceOptions options;

    @Option(names = "--to-read", description = "Only those that are inclusive and not spare.")
    boolean toRead;

    @Option(names = "--altered", description = "Only those that a reply quotes with other words.")
    boolean altered;

    @Override
    int execute() {
      ThreadBuild build = lastBuild(this, options);
      columns()
          .print(
              format.format,
              out(),
              row ->
                  build.forEachEmail(
                      each -> {
                        if ((!toRead || each.isToRead())
                            && (!altered || each.alteredIn() != null)) {
                          row.accept(each);
                        }
                      }));
      return DONE;
    }
  }
}
