package dev.nearkin.pipelines.read.fields;

/** Why a value cannot be its field, as the rest of a sentence that starts with the column. */
public sealed class BadValue extends Exception {
  private static final long serialVersionUID = 1L;

  public BadValue(String message) {
    super(message, null, false, false);
  }

  /** This fault as a whole sentence about a column. */
  public BadValue in(String column) {
    return new BadValue(FieldValues.quote(column) + " " + getMessage());
  }

  /** A date or number that can be read in two ways, until a flag says which. */
  static final class Ambiguous extends BadValue {
    private static final long serialVersionUID = 1L;

    Ambiguous(String message) {
      super(message);
    }
  }
}
