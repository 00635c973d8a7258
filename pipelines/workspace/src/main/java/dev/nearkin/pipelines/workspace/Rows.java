package dev.nearkin.pipelines.workspace;

import dev.nearkin.pipelines.parquet.RowCursor;
import dev.nearkin.pipelines.parquet.RowType;
import dev.nearkin.pipelines.storage.StorageException;
import dev.nearkin.pipelines.table.Table;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One pass, in key order, over the files of a table. Of rows with the same key it gives the latest,
 * unless the table is a log. A file is opened only when the pass reaches it. For one thread.
 */
public final class Rows<R extends Record> implements Iterable<R>, AutoCloseable {
  private final Workspace workspace;
  private final Table<?> table;
  private final RowType<R> type;
  private final Deque<TableFile> unopened;
  private final PriorityQueue<OpenFile> open = new PriorityQueue<>();
  private long least = Long.MIN_VALUE;
  private long last = Long.MAX_VALUE;

  Rows(Workspace workspace, Table<?> table, RowType<R> type, List<TableFile> files) {
    this.workspace = workspace;
    this.table = table;
    this.type = type;
    List<TableFile> sorted = new ArrayList<>(files);
    sorted.removeIf(file -> file.rows() == 0);
    sorted.sort(Comparator.comparingLong(TableFile::firstKey));
    unopened = new ArrayDeque<>(sorted);
  }

  /** Limits the pass to the keys from {@code first} to {@code lastKey}, both included. */
  public Rows<R> within(long first, long lastKey) {
    least = first;
    last = lastKey;
    return this;
  }

  /** The row with this key, or null. The keys asked for must ascend, each asked for once. */
  public @Nullable R find(long key) {
    least = key;
    OpenFile head = head(key);
    return head == null ? null : take(head);
  }

  /** The next row, or null at the end. */
  public @Nullable R next() {
    OpenFile head = head(last);
    return head == null ? null : take(head);
  }

  /** Reads the rest, and closes the files. */
  @Override
  public void forEach(Consumer<? super R> action) {
    forEach(row -> true, action);
  }

  /** Reads the rest, and closes the files. Returns how many rows were wanted. */
  public long forEach(Predicate<R> wanted, Consumer<? super R> action) {
    long count = 0;
    try (Rows<R> rows = this) {
      for (R row : rows) {
        if (wanted.test(row)) {
          count++;
          action.accept(row);
        }
      }
    }
    return count;
  }

  /** Reads the rest, and closes the files. */
  public long count(Predicate<R> wanted) {
    return forEach(wanted, row -> {});
  }

  /** Reads the rest, and closes the files. */
  public List<R> toList(Predicate<R> wanted) {
    List<R> kept = new ArrayList<>();
    forEach(wanted, kept::add);
    return kept;
  }

  @Override
  public Iterator<R> iterator() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return head(last) != null;
      }

      @Override
      public R next() {
        R row = Rows.this.next();
        if (row == null) {
          throw new NoSuchElementException();
        }
        return row;
      }
    };
  }

  @Override
  public void close() {
    unopened.clear();
    while (!open.isEmpty()) {
      open.remove().close();
    }
  }

  /** The file that has the next row, if its key is at most {@code most}. */
  private @Nullable OpenFile head(long most) {
    while (!open.isEmpty() && open.element().cursor.key() < least) {
      step(open.remove());
    }
    while (!unopened.isEmpty()
        && unopened.element().firstKey()
            <= (open.isEmpty() ? most : Math.min(most, open.element().cursor.key()))) {
      TableFile file = unopened.remove();
      if (file.lastKey() >= least) {
        step(new OpenFile(file));
      }
    }
    return open.isEmpty() || open.element().cursor.key() > most ? null : open.element();
  }

  private R take(OpenFile head) {
    long key = head.cursor.key();
    long secondKey = head.cursor.secondKey();
    R row = head.row();
    do {
      step(open.remove());
    } while (!table.log()
        && !open.isEmpty()
        && open.element().cursor.key() == key
        && open.element().cursor.secondKey() == secondKey);
    return row;
  }

  private void step(OpenFile file) {
    if (file.advance()) {
      open.add(file);
    } else {
      file.close();
    }
  }

  /** Parquet reports damage with many kinds of unchecked exception. */
  private final class OpenFile implements Comparable<OpenFile> {
    private final TableFile file;
    private final String path;
    private final RowCursor<R> cursor;

    OpenFile(TableFile file) {
      this.file = file;
      path = workspace.resolve(file.path());
      try {
        cursor = new RowCursor<>(type, table.keyColumns(), path, file.bytes());
      } catch (IOException | RuntimeException e) {
        throw workspace.damaged(
            file,
            e instanceof IOException ? Workspace.reason(e) : "it is not a whole Parquet file",
            e);
      }
    }

    boolean advance() {
      try {
        return cursor.advance(least);
      } catch (IOException | RuntimeException e) {
        close();
        throw workspace.damaged(file, Workspace.reason(e), e);
      }
    }

    R row() {
      try {
        return cursor.row();
      } catch (IOException e) {
        throw workspace.damaged(file, Workspace.reason(e), e);
      } catch (RuntimeException e) {
        throw workspace.damaged(file, "a page cannot be decoded", e);
      }
    }

    void close() {
      try {
        cursor.close();
      } catch (IOException e) {
        throw new StorageException(path, e);
      }
    }

    @Override
    public int compareTo(OpenFile other) {
      int order = Long.compare(cursor.key(), other.cursor.key());
      if (order == 0) {
        order = Long.compare(cursor.secondKey(), other.cursor.secondKey());
      }
      if (order == 0) {
        order = (file.change() - other.file.change()) * (table.log() ? 1 : -1);
      }
      return order;
    }
  }
}
