package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.query.verify.Verification;
import dev.nearkin.pipelines.query.verify.Verification.Verdict;
import picocli.CommandLine.Command;

@Command(description = "Check every file's checksum, and that groups, pivots and edges agree.")
final class VerifyCommand extends WorkspaceCommand {
  @Override
  int execute() {
    long faults = 0;
    for (Verdict verdict : Verification.of(workspace().latest())) {
      faults += verdict.faults();
      print((verdict.faults() == 0 ? "ok      " : "FAILED  ") + verdict.promise());
      verdict.examples().forEach(this::note);
      if (verdict.faults() > verdict.examples().size()) {
        note("And " + Figures.count(verdict.faults() - verdict.examples().size()) + " more.");
      }
    }
    print(
        faults == 0 ? "The workspace is sound." : "Found " + Figures.count(faults, "fault") + ".");
    return faults == 0 ? DONE : FAILED;
  }
}
