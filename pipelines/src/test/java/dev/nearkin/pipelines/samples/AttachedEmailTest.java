package dev.nearkin.pipelines.samples;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import dev.nearkin.pipelines.jobs.TestWorkspace;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.model.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** An attached email counts by what it says and holds, since programs save it in their own ways. */
public final class AttachedEmailTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void aForwardGoesOnlyForOneWhoseAttachedEmailsAreTheSameAtEveryDepth() throws IOException {
    String innermost = mail("c", "application/octet-stream", "Figures");
    String first = mail("a", "message/rfc822", mail("b", "message/rfc822", innermost));
    List<String> forwards =
        List.of(
            first,
            first.replace("From:", "X-Saved-By: another\nFrom:"),
            first.replace("Text of b", "Text of b, edited"),
            first.replace("Text of c", "Text of c, edited"),
            first.replace("From: c", "Bcc: d@example.org\nFrom: c"),
            first.replace("Figures", "Other figures"));
    Path inputs = folder.newFolder("in").toPath();
    for (int i = 0; i < forwards.size(); i++) {
      Files.writeString(inputs.resolve(i + ".eml"), forwards.get(i));
    }
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    workspace.run();
    new Dedup(workspace.workspace(), workspace).apply(DedupRequest.at(Level.NEAR), null, "test");
    assertThat(
        workspace
            .state()
            .scan(Table.REMOVALS)
            .toList(row -> row.id().matches("in/.\\.eml"))
            .stream()
            .map(RemovalRow::id)
            .toList(),
        contains("in/1.eml"));
  }

  private static String mail(String name, String type, String attachment) {
    return """
        From: NAME@example.org
        Date: 5 Mar 2024 09:15:00 +0000
        Content-Type: multipart/mixed; boundary=NAME

        --NAME

        Text of NAME
        --NAME
        Content-Type: %s

        %s
        --NAME--"""
        .formatted(type, attachment)
        .replace("NAME", name);
  }
}
