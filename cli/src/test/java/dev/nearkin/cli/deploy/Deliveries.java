package dev.nearkin.cli.deploy;

import dev.nearkin.cli.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Two JSONL files. The second has copies and near copies of the first, and replaces some of it. */
record Deliveries(String first, String second) {
  private static final int DOCUMENTS = 600;
  private static final int THEMES = 400;
  private static final int WORDS = 120;

  static Deliveries writtenBy(Shell shell) throws IOException {
    Random random = new Random(4);
    return new Deliveries(
        shell.jsonl("first.jsonl", records(0, random)),
        shell.jsonl("second.jsonl", records(DOCUMENTS - 20, random)));
  }

  private static List<Map<String, String>> records(int firstId, Random random) {
    List<Map<String, String>> records = new ArrayList<>();
    for (int id = firstId; id < firstId + DOCUMENTS; id++) {
      int start = 40 * random.nextInt(THEMES) + random.nextInt(4);
      records.add(Map.of("id", "d" + id, "text", Shell.words(start, start + WORDS)));
    }
    return records;
  }
}
