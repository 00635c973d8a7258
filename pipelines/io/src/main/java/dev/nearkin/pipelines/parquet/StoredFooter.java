package dev.nearkin.pipelines.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TList;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;
import shaded.parquet.org.apache.thrift.protocol.TStruct;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * A Parquet file's footer, to be written again with other row groups. All else is copied byte for
 * byte, because Parquet's library changes a schema that it parses: it turns the null type into an
 * integer and INTERVAL into the null type, and drops the types that are newer than itself.
 */
final class StoredFooter {
  static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  // Thrift's numbers of types. Parquet's copy of Thrift lacks the class that names them.
  private static final byte STOP = 0;
  private static final byte STRUCT = 12;

  private final byte[] bytes;
  private final List<RowGroup> groups;

  StoredFooter(PagedFile.Ranges ranges, long size) throws IOException {
    long end = size - Integer.BYTES - MAGIC.length;
    int length;
    try (InputStream in = ranges.open(end, Integer.BYTES)) {
      length = BytesUtils.readIntLittleEndian(in);
    }
    try (InputStream in = ranges.open(end - length, length)) {
      bytes = in.readAllBytes();
    }
    FileMetaData parsed = Util.readFileMetaData(new ByteArrayInputStream(bytes));
    if (parsed.isSetEncryption_algorithm()) {
      throw new IOException("it has encrypted columns, from which no row can be left out");
    }
    groups = parsed.row_groups;
  }

  List<RowGroup> groups() {
    return groups;
  }

  /** Writes the end of a file that has these row groups. */
  void writeWith(List<RowGroup> others, OutputStream out) throws IOException {
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    try {
      copyFields(others, footer);
    } catch (TException e) {
      throw new IOException("its footer is damaged", e);
    }
    footer.writeTo(out);
    BytesUtils.writeIntLittleEndian(out, footer.size());
    out.write(MAGIC);
  }

  private void copyFields(List<RowGroup> others, ByteArrayOutputStream footer) throws TException {
    ByteArrayInputStream rest = new ByteArrayInputStream(bytes);
    TProtocol from = new TCompactProtocol(new TIOStreamTransport(rest));
    TProtocol to = new TCompactProtocol(new TIOStreamTransport(footer));
    from.readStructBegin();
    to.writeStructBegin(new TStruct());
    for (TField field = from.readFieldBegin(); field.type != STOP; field = from.readFieldBegin()) {
      int start = bytes.length - rest.available();
      TProtocolUtil.skip(from, field.type);
      to.writeFieldBegin(field);
      if (field.id == FileMetaData._Fields.NUM_ROWS.getThriftFieldId()) {
        to.writeI64(others.stream().mapToLong(RowGroup::getNum_rows).sum());
      } else if (field.id == FileMetaData._Fields.ROW_GROUPS.getThriftFieldId()) {
        to.writeListBegin(new TList(STRUCT, others.size()));
        for (RowGroup group : others) {
          group.write(to);
        }
      } else {
        footer.write(bytes, start, bytes.length - rest.available() - start);
      }
    }
    to.writeFieldStop();
  }
}
