package dev.nearkin.benchmarks;

import dev.nearkin.pipelines.read.ReadDocuments;
import dev.nearkin.transforms.FindDuplicates;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Profile;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** A user's own pipeline on the Direct runner, which writes each document's pivot. */
public final class LibraryRun {
  private LibraryRun() {}

  /** Takes a corpus and the prefix of the output, and then {@code ids} to find no duplicates. */
  public static void main(String[] args) {
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(
                    "--enforceImmutability=false", "--enforceEncodability=false")
                .create());
    PCollection<Document> documents =
        pipeline.apply(ReadDocuments.from(List.of(args[0]))).get(ReadDocuments.DOCUMENTS);
    MapElements<?, String> toLines = MapElements.into(TypeDescriptors.strings());
    PCollection<String> lines =
        args.length > 2
            ? documents.apply(toLines.via(each -> each.id().toString()))
            : documents
                .apply(FindDuplicates.with(Profile.web()))
                .results()
                .apply(toLines.via(each -> each.id() + "," + each.near().pivot()));
    lines.apply(TextIO.write().to(args[1]));
    pipeline.run().waitUntilFinish();
  }
}
