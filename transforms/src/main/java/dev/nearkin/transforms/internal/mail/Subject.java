package dev.nearkin.transforms.internal.mail;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.transforms.model.EmailAction;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A subject without what mail programs and lists put before it.
 *
 * @param topic in lower case and without white space
 * @param tagged the same after its tags, such as {@code [approved]}
 * @param action what its first prefix says, or {@code SEND} if it has none
 */
public record Subject(String topic, String tagged, EmailAction action) {
  private static final Pattern PREFIX =
      Pattern.compile(
          "(?:(?<reply>re|aw|sv|antw|antwort|res|r|odp|ответ|回复|答复|返信)"
              + "|(?<forward>fwd?|wg|tr|rv|enc|vb|doorst|转发|転送))(?:\\[\\d+]|\\(\\d+\\))?[:：]"
              + "|\\[[^\\[\\]]{1,40}](?=.)");

  public static Subject of(String written) {
    String subject = Email.oneLine(written).replace(" ", "").toLowerCase(Locale.ROOT);
    Matcher prefix = PREFIX.matcher(subject);
    EmailAction action = EmailAction.SEND;
    StringBuilder tags = new StringBuilder();
    int start = 0;
    while (prefix.region(start, subject.length()).lookingAt()) {
      if (action == EmailAction.SEND && prefix.group("reply") != null) {
        action = EmailAction.REPLY;
      } else if (action == EmailAction.SEND && prefix.group("forward") != null) {
        action = EmailAction.FORWARD;
      }
      tags.append(subject.charAt(start) == '[' ? prefix.group() : "");
      start = prefix.end();
    }
    String topic = subject.substring(start);
    return new Subject(topic, tags + topic, action);
  }

  /** A hash of the topic, which is 0 if there is none. */
  public int key() {
    return topic.isEmpty() ? 0 : Hashing.komihash5_0().hashCharsToInt(topic);
  }
}
