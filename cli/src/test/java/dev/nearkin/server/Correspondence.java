package dev.nearkin.server;

import static dev.nearkin.server.Tenants.OURS;
import static dev.nearkin.server.Tenants.THEIRS;

import dev.nearkin.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A workspace with one email thread in each of two domains, before any thread build. */
final class Correspondence {
  private static final String QUESTION = "Can you deliver the forty pallets to the north depot?";
  private static final String ANSWER =
      "Yes, our lorry can be there on any morning that suits you. The price is 500 for each pallet.";

  private Correspondence() {}

  /** Ours forks after the question. Of the two answers, one has a copy and is misquoted. */
  static Shell in(Path folder) throws IOException {
    String answer = email("bo", 2, ANSWER + quote(QUESTION));
    String misquote = "Agreed." + quote(ANSWER.replace("500", "300") + quote(QUESTION));
    Shell shell = new Shell(folder);
    shell.run(
        shell.jsonl(
            "mail.jsonl",
            List.of(
                Tenants.record(OURS, "question", email("al", 1, QUESTION)),
                Tenants.record(OURS, "answer", answer),
                Tenants.record(OURS, "answer-copy", answer),
                Tenants.record(OURS, "misquote", email("al", 3, misquote)),
                Tenants.record(OURS, "refusal", email("cy", 4, "We cannot." + quote(QUESTION))),
                Tenants.record(THEIRS, THEIRS + "-question", email("al", 1, QUESTION)))),
        "--domain-field",
        "tenant");
    return shell;
  }

  static String email(String sender, int day, String body) {
    return "From: %s@example.com\nTo: all@example.com\nDate: %d Mar 2024 09:00:00 +0000\nSubject: %s\n\n%s"
        .formatted(sender, day, (day == 1 ? "" : "Re: ") + "<b>Pallets</b>", body);
  }

  private static String quote(String text) {
    return "\n\n" + text.replaceAll("(?m)^", "> ");
  }
}
