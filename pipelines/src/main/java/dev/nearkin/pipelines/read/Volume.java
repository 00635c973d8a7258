package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.rows.RowReader;
import java.util.List;
import java.util.Optional;

/** The rough size of the work. Internal. */
public record Volume(long textBytes, long documents) {
  private static final int USUAL_COMPRESSION = 4;
  private static final int USUAL_PARQUET_COMPRESSION = 3;
  private static final int USUAL_RECORD_BYTES = 2_000;
  private static final int SAMPLED_FILES = 3;
  private static final int SAMPLED_ROWS = 50;

  /** How much text a file of this name and size usually holds. */
  static long textBytesByName(SourceFile file) {
    if (!Compression.withoutSuffix(file.name()).equals(file.name())) {
      return USUAL_COMPRESSION * file.size();
    }
    return switch (Format.suggestedBy(file.name())) {
      case PARQUET -> USUAL_PARQUET_COMPRESSION * file.size();
      default -> file.size();
    };
  }

  static Volume of(List<SourceFile> files, ReadSettings settings) {
    List<SourceFile> recordFiles =
        files.stream()
            .filter(file -> RecordFile.isCandidate(file, settings))
            .filter(file -> Format.suggestedBy(file.name()) != Format.DOCUMENT)
            .toList();
    long recordBytes = recordFiles.stream().mapToLong(Volume::textBytesByName).sum();
    long records = Math.max(recordFiles.size(), recordBytes / meanRecord(recordFiles, settings));
    return new Volume(
        files.stream().mapToLong(Volume::textBytesByName).sum(),
        files.size() - recordFiles.size() + records);
  }

  private static long meanRecord(List<SourceFile> files, ReadSettings settings) {
    long[] bytes = {0};
    long[] rows = {0};
    for (SourceFile file : InputCheck.spread(files, SAMPLED_FILES)) {
      Optional<RecordFile> opened = RecordFile.tryOpen(file, settings);
      if (opened.isPresent()) {
        RecordFile records = opened.get();
        RowReader.drain(
            () -> records.rows(records.names().selection()),
            0,
            row -> {
              bytes[0] += row.weight();
              return ++rows[0] % SAMPLED_ROWS != 0;
            });
      }
    }
    return bytes[0] == 0 ? USUAL_RECORD_BYTES : 1 + bytes[0] / rows[0];
  }
}
