package dev.nearkin.transforms.internal.mail;

import java.util.ArrayList;
import java.util.List;

/**
 * A line of a body.
 *
 * @param start where it starts in the body
 * @param marks how many {@code >} or {@code |} open it
 * @param text the rest, without white space around it
 */
record BodyLine(int start, int marks, String text) {
  static final int DEEPEST = 32;

  static List<BodyLine> allOf(String body) {
    List<BodyLine> lines = new ArrayList<>();
    // A search for one character is many times as fast as a loop that tests for two.
    int feed = -1;
    int carriage = -1;
    for (int start = 0; start < body.length(); ) {
      feed = feed < start ? find(body, '\n', start) : feed;
      carriage = carriage < start ? find(body, '\r', start) : carriage;
      int end = Math.min(feed, carriage);
      int marks = 0;
      int at = start;
      for (; at < end && isMarkOrSpace(body.charAt(at)); at++) {
        marks += body.charAt(at) == '>' || body.charAt(at) == '|' ? 1 : 0;
      }
      lines.add(new BodyLine(start, Math.min(marks, DEEPEST), body.substring(at, end).strip()));
      start = (feed == end + 1 ? feed : end) + 1;
    }
    return lines;
  }

  private static int find(String body, char c, int from) {
    int found = body.indexOf(c, from);
    return found < 0 ? body.length() : found;
  }

  private static boolean isMarkOrSpace(char c) {
    return c == '>' || c == '|' || c == ' ' || c == '\t' || c == '\u00A0';
  }
}
