package dev.nearkin.pipelines.concepts.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/**
 * An ONNX model whose vector for a token is (its id, 1), and whose second output, for the sentence,
 * is their maximum. The numbers are those of the fields in onnx.proto.
 */
final class TinyModel {
  private static final int FLOAT = 1;
  private static final int INT64 = 7;
  private static final int TOKENS = 2000;

  private TinyModel() {}

  static byte[] bytes() {
    ByteBuffer rows = ByteBuffer.allocate(8 * TOKENS).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, TOKENS).forEach(id -> rows.putFloat(id).putFloat(1));
    byte[] table = message(1, TOKENS, 1, 2, 2, FLOAT, 8, "table", 9, rows.array());
    byte[] gather = message(1, "table", 1, "input_ids", 2, "tokens", 4, "Gather");
    byte[] axes = message(1, "axes", 8, 1, 20, 7);
    byte[] flat = message(1, "keepdims", 3, 0, 20, 2);
    byte[] most = message(1, "tokens", 2, "sentence_embedding", 4, "ReduceMax", 5, axes, 5, flat);
    byte[] values =
        message(
            11, value("input_ids", INT64),
            12, value("tokens", FLOAT),
            12, value("sentence_embedding", FLOAT));
    byte[] nodes = message(1, gather, 1, most, 2, "tiny", 5, table);
    // A message that is given twice is merged.
    return message(1, 7, 8, message(2, 13), 7, nodes, 7, values);
  }

  private static byte[] value(String name, int type) {
    return message(1, name, 2, message(1, message(1, type)));
  }

  /** A protocol buffer, from each field's number and its value. */
  private static byte[] message(Object... fields) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int i = 0; i < fields.length; i += 2) {
      Object value = fields[i + 1] instanceof String text ? text.getBytes(UTF_8) : fields[i + 1];
      if (value instanceof byte[] bytes) {
        write((int) fields[i] << 3 | 2, out);
        write(bytes.length, out);
        out.writeBytes(bytes);
      } else {
        write((int) fields[i] << 3, out);
        write((int) value, out);
      }
    }
    return out.toByteArray();
  }

  private static void write(int number, ByteArrayOutputStream out) {
    int rest = number;
    for (; rest > 0x7f; rest >>>= 7) {
      out.write(rest | 0x80);
    }
    out.write(rest);
  }
}
