package dev.nearkin.pipelines.read.fields;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Normalizer2;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.natives.ExtrasBuilder;
import dev.nearkin.transforms.standin.ExtraKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One text from several fields, or from a list of strings or of chat messages.
 *
 * <p>The canonical text drops white space, so the parts are set apart by visible marks, which are
 * escaped where a part has them. Records with other parts therefore have other canonical texts. The
 * marks are no tokens, and shingles hardly notice two long parts that swap places. Nor do they
 * notice much of a short question beside a long answer. So the roles, each short field or message,
 * and the start of each long one also make an extra.
 *
 * <p>The texts are stored, so this layout must not change.
 */
public final class JoinedText {
  // Unicode's pictures of the ASCII control codes that have these meanings.
  private static final char NEXT_FIELD = '␞';
  private static final char NEXT_ELEMENT = '␟';
  private static final char START = '␂';
  private static final char END = '␃';
  private static final char ESCAPE = '␛';

  private static final List<String> ROLES = List.of("role", "from", "speaker", "author");
  private static final List<String> CONTENTS = List.of("content", "value", "text");
  private static final int OPENING_CHARS = 16;

  /** A part is long if it is a third of the text, so that a near match must share most of it. */
  private static final int MOST_LONG_PARTS = 3;

  private final boolean severalFields;
  private final StringBuilder text = new StringBuilder();
  private final List<Part> parts = new ArrayList<>();
  private int fields;
  private boolean hasValue;
  private boolean hasContent;

  /** Where the present field or message starts in the text. */
  private int partStart;

  private record Part(String role, String content) {}

  public JoinedText(boolean severalFields) {
    this.severalFields = severalFields;
  }

  /** Whether the value of a single field is a text, or a list that makes one. */
  public static boolean accepts(@Nullable Object value) {
    try {
      return value instanceof List<?> list
          ? new JoinedText(false).add(list).hasContent
          : FieldValues.isText(value);
    } catch (BadValue other) {
      return false;
    }
  }

  /** Adds the next field. Among several, one may be null, a number, a flag or a date. */
  public JoinedText add(@Nullable Object value) throws BadValue {
    if (fields++ > 0) {
      separate(NEXT_FIELD);
      partStart = text.length();
    }
    hasValue |= value != null;
    if (value instanceof List<?> list) {
      for (int i = 0; i < list.size(); i++) {
        if (i > 0) {
          separate(NEXT_ELEMENT);
        }
        addElement(list.get(i));
      }
    } else if (value instanceof Map) {
      throw new BadValue("is an object; name its text with a dotted path, as in answer.content");
    } else {
      addContent(FieldValues.prose(value));
    }
    if (severalFields) {
      endPart(String.valueOf(NEXT_FIELD));
    }
    return this;
  }

  /** The text, which is empty if every part is blank, since the marks alone must match nothing. */
  public byte[] bytes() throws BadValue {
    if (!hasValue) {
      throw new BadValue("are all null; give the record a text, or an empty one");
    }
    byte[] bytes = FieldValues.text(hasContent ? text.toString() : "");
    FieldLimits.check(Field.TEXT, bytes);
    return bytes;
  }

  public List<String> extras() {
    long length = parts.stream().mapToLong(part -> part.content.length()).sum();
    List<String> outline = new ArrayList<>();
    for (Part part : parts) {
      boolean isLong = part.content.length() > Math.max(OPENING_CHARS, length / MOST_LONG_PARTS);
      outline.add(part.role);
      outline.add(isLong ? part.content.substring(0, OPENING_CHARS) : part.content);
    }
    return outline.isEmpty()
        ? List.of()
        : new ExtrasBuilder().add(ExtraKind.PARTS, outline.toArray(String[]::new)).build();
  }

  private void addElement(@Nullable Object element) throws BadValue {
    if (element instanceof Map<?, ?> message) {
      addMessage(members(message));
    } else if (element == null || FieldValues.isText(element)) {
      addContent(FieldValues.prose(element));
    } else {
      throw notText();
    }
  }

  /** What else a message holds, such as a tool call, follows its content. */
  private void addMessage(Map<String, Object> members) throws BadValue {
    String role = takeText(members, ROLES);
    if (role == null) {
      throw notText();
    }
    escape(role);
    text.append(' ').append(START).append(' ');
    partStart = text.length();
    String content = takeText(members, CONTENTS);
    addContent(content == null ? "" : content);
    if (!members.isEmpty()) {
      addNested(members);
    }
    endPart(role.strip());
  }

  /** Writes a structure with its members in the order of their names. */
  private void addNested(@Nullable Object value) throws BadValue {
    text.append(' ').append(START).append(' ');
    if (value instanceof Map<?, ?> object) {
      for (Map.Entry<String, Object> member : members(object).entrySet()) {
        escape(member.getKey());
        addNested(member.getValue());
      }
    } else if (value instanceof List<?> list) {
      for (Object element : list) {
        addNested(element);
      }
    } else if (value != null) {
      FieldLimits.check(Field.TEXT, value);
      // Bytes that are not text, such as a picture's, are written in hexadecimal.
      addContent(FieldValues.single(value));
    }
    text.append(' ').append(END).append(' ');
  }

  /** Those that are not null, since Parquet and Avro have a null for each that JSON leaves out. */
  private static Map<String, Object> members(Map<?, ?> object) {
    Map<String, Object> members = new TreeMap<>();
    object.forEach(
        (name, value) -> {
          if (value != null) {
            members.put(String.valueOf(name), value);
          }
        });
    return members;
  }

  private static @Nullable String takeText(Map<String, Object> members, List<String> names)
      throws BadValue {
    for (String name : names) {
      if (FieldValues.isText(members.get(name))) {
        return FieldValues.prose(members.remove(name));
      }
    }
    return null;
  }

  private void addContent(String content) {
    hasContent |= !content.isBlank();
    escape(content);
  }

  /** Leaves out what the canonical text does, so that equal texts have equal extras. */
  private void endPart(String role) {
    String content = Normalizer2.getNFCInstance().normalize(text.substring(partStart));
    StringBuilder shown = new StringBuilder(content.length());
    content
        .codePoints()
        .filter(c -> !UCharacter.isUWhiteSpace(c) && UCharacter.getType(c) != UCharacter.FORMAT)
        .forEach(shown::appendCodePoint);
    parts.add(new Part(role, shown.toString()));
    partStart = text.length();
  }

  private void separate(char mark) {
    text.append("\n\n").append(mark).append("\n\n");
  }

  private void escape(String part) {
    int from = 0;
    for (int i = 0; i < part.length(); i++) {
      char c = part.charAt(i);
      if (c == NEXT_FIELD || c == NEXT_ELEMENT || c == START || c == END || c == ESCAPE) {
        text.append(part, from, i).append(ESCAPE);
        from = i;
      }
    }
    text.append(from == 0 ? part : part.substring(from));
  }

  private static BadValue notText() {
    return new BadValue(
        "is a list, but not of strings or of chat messages such as {\"role\": \"user\", \"content\": \"...\"}");
  }
}
