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
 * marks are no tokens, and shingles hardly notice two long parts that swap places. So each role,
 * and the first letters of each field and message, also make an extra.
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
  private static final int OPENING_LETTERS = 8;

  private final boolean severalFields;
  private final StringBuilder text = new StringBuilder();
  private final List<String> outline = new ArrayList<>();
  private int fields;
  private boolean hasValue;
  private boolean hasContent;

  /** The first letters of the present field or message. */
  private final StringBuilder opening = new StringBuilder();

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
    opening.setLength(0);
    escape(role);
    text.append(' ').append(START).append(' ');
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
    for (int at = 0; at < content.length() && opening.length() < OPENING_LETTERS; ) {
      int letter = content.codePointAt(at);
      at += Character.charCount(letter);
      if (UCharacter.isLetter(letter)) {
        // Decomposed, so that equal canonical texts have equal extras.
        Normalizer2.getNFDInstance()
            .normalize(Character.toString(letter))
            .codePoints()
            .filter(UCharacter::isLetter)
            .forEach(base -> opening.appendCodePoint(UCharacter.foldCase(base, true)));
      }
    }
  }

  private void endPart(String role) {
    outline.add(role);
    outline.add(opening.substring(0, Math.min(opening.length(), OPENING_LETTERS)));
    opening.setLength(0);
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
