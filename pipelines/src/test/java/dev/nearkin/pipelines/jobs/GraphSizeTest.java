package dev.nearkin.pipelines.jobs;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.nearkin.pipelines.jobs.export.Export;
import dev.nearkin.pipelines.jobs.export.ExportRequest;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.testing.TestRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.util.construction.PipelineTranslation;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Runners limit the size of a job's graph, so it must not grow with the number of files. */
public class GraphSizeTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void noJobsGraphHoldsTheListOfFiles() throws IOException {
    List<Integer> few = graphBytes(3);
    List<Integer> many = graphBytes(3_000);

    // Short lists stay in the graph, once for each step that needs them.
    assertThat(
        IntStream.range(0, 4).mapToObj(job -> many.get(job) - few.get(job)).toList(),
        everyItem(lessThan(40_000)));
  }

  /** Of a first run, a second reading with a sync, an export and a delete. */
  private List<Integer> graphBytes(int files) throws IOException {
    Path root = folder.newFolder().toPath();
    TestWorkspace test = new TestWorkspace(root);
    Path inputs = Files.createDirectory(Path.of(test.inputs().get(0)));
    for (int file = 0; file < files; file++) {
      Files.writeString(inputs.resolve(file + ".txt"), "text " + file);
    }
    Measuring engine = new Measuring(new ArrayList<>());
    Workspace workspace = test.workspace();
    Jobs jobs = new Jobs(workspace, engine);

    jobs.run(RunRequest.of(test.inputs(), Map.of()));
    assertThat(test.results(), hasSize(files));
    Files.delete(inputs.resolve("0.txt"));
    jobs.run(new RunRequest(test.inputs(), Map.of(), true, false, false, false, true, false, null));
    assertThat(test.results(), hasSize(files - 1));
    assertThat(test.state().scan(Table.SOURCES).count(SourceRow::isCurrent), is(files - 1L));
    Invariants.assertHold(test.state());
    new Export(workspace, engine).to(root.resolve("kept").toString(), ExportRequest.of(null));
    jobs.delete(test.results().stream().map(ResultRow::ordinal).toList());
    assertThat(test.results(), empty());
    assertThat(workspace.storage().list(workspace.resolve(Leftovers.STAGING)), empty());
    return engine.bytes;
  }

  private record Measuring(List<Integer> bytes) implements StubEngine {
    @Override
    public boolean execute(Job job) {
      Pipeline pipeline = TestRunner.DIRECT.uncheckedPipeline();
      job.build().accept(pipeline);
      bytes.add(PipelineTranslation.toProto(pipeline).getSerializedSize());
      pipeline.run().waitUntilFinish();
      return true;
    }
  }
}
