package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.pipelines.query.Custodians;
import dev.nearkin.pipelines.query.Custody;
import dev.nearkin.pipelines.query.Slice;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "List each document with the custodians and paths of its family's copies.")
final class CustodiansCommand extends WorkspaceCommand {
  @Mixin TableOutput output;

  @Option(names = "--domain", paramLabel = "DOMAIN", description = "Only this domain.")
  @Nullable String domain;

  @Override
  int execute() {
    Slice slice = Slice.of(workspace().latest(), domain);
    output.prepare(this);
    Columns<Custody> columns =
        new Columns<Custody>()
            .addDocument(Custody::id)
            .add("custodian", Custody::custodian)
            .add("all_custodians", row -> row.copies().custodians())
            .add("copies", Integer.class, row -> row.copies().count())
            .add("first_copy", row -> row.copies().first())
            .add("path", Custody::path)
            .add("all_paths", row -> row.copies().paths());
    output.write(this, columns, row -> Custodians.forEach(slice, row));
    if (!Custodians.existIn(slice)) {
      note(
          "No document has a custodian. To read them, run again with --custodian-field COLUMN or --custodian-folder DEPTH.");
    }
    return DONE;
  }
}
