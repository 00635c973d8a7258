package dev.nearkin.cli.output;

import dev.nearkin.transforms.model.DocumentId;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of a listing, each with its name and the way to its value in a row. */
public final class Columns<T> {
  /** Gives one of the values that {@link Listing#row} takes. */
  public interface Cell<T> {
    @Nullable Object of(T row);
  }

  private final List<String> names = new ArrayList<>();
  private final List<Class<?>> types = new ArrayList<>();
  private final List<Cell<T>> cells = new ArrayList<>();

  /** Adds a column that a Parquet file would hold as text. */
  public Columns<T> add(String name, Cell<T> cell) {
    return add(name, String.class, cell);
  }

  /** Adds a column whose values are all of this class, or null. */
  public Columns<T> add(String name, Class<?> type, Cell<T> cell) {
    names.add(name);
    types.add(type);
    cells.add(cell);
    return this;
  }

  /** Adds the columns {@code domain}, {@code id} and {@code version}. */
  public Columns<T> addDocument(Function<T, DocumentId> document) {
    return add("domain", row -> document.apply(row).domain())
        .add("id", row -> document.apply(row).id())
        .add("version", row -> document.apply(row).version());
  }

  /** Prints a whole listing. {@code forEach} hands each row to the consumer that it is given. */
  public void print(ListingFormat format, PrintWriter out, Consumer<Consumer<T>> forEach) {
    Listing listing = format.open(out, names.toArray(String[]::new));
    forEach.accept(row -> listing.row(valuesOf(row)));
    listing.finish();
  }

  public List<String> names() {
    return List.copyOf(names);
  }

  public List<Class<?>> types() {
    return List.copyOf(types);
  }

  public @Nullable Object[] valuesOf(T row) {
    @Nullable Object[] values = new Object[cells.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = cells.get(i).of(row);
    }
    return values;
  }
}
