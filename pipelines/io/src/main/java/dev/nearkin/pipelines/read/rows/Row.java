package dev.nearkin.pipelines.read.rows;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One record of a file, in any format.
 *
 * @param position its place in the file, ascending from 0; there may be gaps
 * @param line the line or row on which a person finds it, from 1
 * @param names the columns that were asked for and are there; nested ones by their dotted path
 * @param values for each name: null, a String, a byte array of valid UTF-8, a {@link Numeral}, a
 *     {@link BinaryCell}, a Boolean, an Instant, {@link Oversized}, a List of these, or a Map,
 *     which has its members only within a List
 * @param fault why it is no whole record, in which case the values are those that could be read
 * @param restOfFile whether the fault may have cost later records too
 */
public record Row(
    long position,
    long line,
    List<String> names,
    List<@Nullable Object> values,
    @Nullable String fault,
    boolean restOfFile)
    implements Serializable {

  /** The most values that a list may hold, at all depths together. */
  public static final int MOST_ELEMENTS = 1_000_000;

  private static final int LONGEST_DECIMAL = 256;

  /** Stands for a list or a decimal number that was too large to build. */
  public enum Oversized {
    VALUE
  }

  /** A number, spelled as the file spells it. */
  public record Numeral(String text) implements Serializable {
    @Override
    public String toString() {
      return text;
    }
  }

  /** Stands for the records from here on, which cannot be read. */
  public static Row lost(long position, long line, String reason) {
    return new Row(position, line, List.of(), List.of(), reason, true);
  }

  /** A decimal number as Parquet and Avro store it. */
  static Object decimal(byte[] unscaled, int scale) {
    return unscaled.length > LONGEST_DECIMAL || scale > LONGEST_DECIMAL
        ? Oversized.VALUE
        : new Numeral(new BigDecimal(new BigInteger(unscaled), scale).toPlainString());
  }

  /** Roughly how many bytes of text it holds. */
  public long weight() {
    return weightOf(values);
  }

  /** The characters or bytes of a value, with all that it holds. */
  public static long weightOf(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return bytes.length;
    } else if (value instanceof BinaryCell cell) {
      return cell.bytes().length;
    } else if (value instanceof Map<?, ?> members) {
      return weightOf(members.values());
    } else if (value instanceof Collection<?> elements) {
      long weight = 0;
      for (Object element : elements) {
        weight += weightOf(element);
      }
      return weight;
    }
    return String.valueOf(value).length();
  }
}
