package dev.nearkin.server;

import dev.nearkin.cli.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One workspace of pairs that are hard to show, with its passages built. Each test takes a copy.
 */
final class HardPairs {
  static final int CHANGED_AMOUNTS = 75;
  static final String FOOTER = Shell.words(14_000, 14_030);
  static final String QUOTE = Shell.words(15_000, 15_060);
  private static final String CLAUSE = "First " + Shell.words(16_000, 16_040) + ".";

  private static final Shell BUILT = build();

  private HardPairs() {}

  static Shell copyTo(Path folder) throws IOException {
    return BUILT.copyTo(folder);
  }

  /** 3,000 numbers, of which some change all along, and then a price. */
  private static String ledger(int raise, String price) {
    return IntStream.range(0, 3000)
            .mapToObj(
                i ->
                    Shell.words(i, i + 3)
                        + " "
                        + (10 * i + (i % (3000 / CHANGED_AMOUNTS) == 0 ? raise : 0))
                        + " each.")
            .collect(Collectors.joining("\n"))
        + " The price is "
        + price;
  }

  private static Shell build() {
    String flat = (Shell.words(0, 10_000) + " ").replace('q', 'x').repeat(20);
    String section = Shell.words(5000, 5030) + " within 30 days %s " + Shell.words(5030, 5060);
    String rest = Shell.words(6000, 6900);
    Map<String, String> texts = new TreeMap<>();
    texts.put("ledger-a", ledger(0, "1,000,000"));
    texts.put("ledger-b", ledger(1, "9,000,000"));
    texts.put("flat-a", flat + "happy ending");
    texts.put("flat-b", flat + "sad ending");
    texts.put("moved-a", section.formatted("5") + " " + rest + " for 1, 500");
    texts.put("moved-b", rest + " for 1,500 " + section.formatted("7"));
    texts.put("wiki/parking", "Pay the invoice. " + Shell.words(11_000, 11_300) + ".");
    texts.put("=wiki/lot", "Pay the invoice. " + Shell.words(11_000, 11_300) + ". Thanks.");
    texts.put("quote", QUOTE);
    texts.put("clause", CLAUSE);
    texts.put("contract", CLAUSE + " Then " + Shell.words(16_100, 16_300) + ".");
    texts.put(
        "letter",
        "\uD83D\uDE00 "
            + Shell.words(12_000, 12_200)
            + " "
            + QUOTE.replace(Shell.words(15_030, 15_031), "instead"));
    for (int i = 0; i < 3; i++) {
      texts.put("mail-" + i, Shell.words(13_000 + 100 * i, 13_100 + 100 * i) + " " + FOOTER);
    }
    try {
      Path target =
          Files.createDirectories(Path.of(System.getProperty("project.root"), "cli/target"));
      Shell shell = new Shell(Files.createTempDirectory(target, "pairs"));
      List<Map<String, String>> records = new ArrayList<>();
      texts.forEach((id, text) -> records.add(Map.of("id", id, "text", text)));
      shell.run(shell.jsonl("pairs.jsonl", records), "--passages", "--passage-min-groups", "3");
      return shell;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
