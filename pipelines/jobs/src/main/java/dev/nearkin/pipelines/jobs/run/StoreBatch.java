package dev.nearkin.pipelines.jobs.run;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.read.ReadDocuments;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.split.Batch;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.transforms.model.Profile;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.DoFn;

/**
 * Stores and fingerprints the texts of a batch as it is read. It saves the result in the workspace
 * as a checkpoint, so that an interrupted run resumes without reading the batch again.
 *
 * <p>If an input file is added, removed or resized before the run resumes, the files after it in
 * path order may be read again.
 *
 * @param linkedFiles by number, the stamp of the files that each load file names
 */
record StoreBatch(
    SnapshotRef baseRef,
    int run,
    ReadSettings settings,
    Profile profile,
    Map<Integer, Long> linkedFiles,
    EarlierReadings.ByNumber earlier,
    Rereads rereads,
    Progress progress)
    implements ReadDocuments.Receiver<StoredBatch> {

  @Override
  public void receive(Consumer<RecordSink> read, DoFn<Batch, StoredBatch>.ProcessContext context) {
    Batch batch = context.element();
    Consumer<StoredBatch> counting =
        part -> {
          StoredBatch.Summary summary = part.summary();
          if (summary != null) {
            long records = summary.report().done().get(Counts.RECORDS);
            progress.read(batch.firstOrdinal(), batch.bytes(), records);
          }
          context.output(part);
        };
    Checkpoint checkpoint = new Checkpoint(baseRef.workspace(), checkpointPath(batch));
    if (checkpoint.isWhole()) {
      checkpoint.forEachPart(counting);
      return;
    }
    try (Checkpoint.Writer saved = checkpoint.new Writer();
        StoredBatchBuilder builder =
            new StoredBatchBuilder(
                baseRef,
                run,
                profile,
                earlier.of(batch.files()),
                rereads,
                saved.andThen(counting))) {
      read.accept(builder);
      builder.finish();
    }
  }

  private String checkpointPath(Batch batch) {
    HashStream128 hash =
        Hashing.murmur3_128()
            .hashStream()
            .putInt(Manifest.FORMAT)
            .putInt(run)
            .putString(SourcePlan.stamp(settings))
            .putString(profile.toString());
    hash.putLong(batch.firstOrdinal()).putLong(batch.bytes());
    for (SourceFile file : batch.files()) {
      hash.putString(file.toString()).putLong(linkedFiles.getOrDefault(file.number(), 0L));
    }
    String name = Long.toHexString(hash.getAsLong());
    return baseRef.workspace().resolve(Leftovers.STAGING + "/" + baseRef.change() + "-" + name);
  }
}
