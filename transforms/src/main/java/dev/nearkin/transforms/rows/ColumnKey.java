package dev.nearkin.transforms.rows;

/** When two spellings name the same column, in a file or in a Beam schema. */
public final class ColumnKey {
  private ColumnKey() {}

  /** A name without what varies between exports: letter case, spaces, hyphens and underscores. */
  public static String of(String name) {
    StringBuilder key = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean joiner = (c == '_' || c == '-') && !key.isEmpty();
      if (!joiner && c > ' ' && !Character.isSpaceChar(c) && c != '\uFEFF') {
        key.append(Character.toLowerCase(c));
      }
    }
    return key.toString();
  }
}
