package dev.nearkin.pipelines.read.source;

import dev.nearkin.pipelines.storage.Storage;
import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A setting of the readers. Each is a flag of {@code run} and a key under {@code input}. */
public enum ReadOption {
  DOMAIN("The domain of the documents that have none of their own."),
  ENCODING("Character encoding of text inputs, where it cannot be detected."),
  READ_AS(
      "Whether tables and record files hold records or are documents: auto, records or documents."),
  DATE_ORDER("How to read a date such as 01/02/2024: mdy or dmy."),
  DECIMAL_MARK(
      "How to read a number such as 1,200 or 1.200: the decimal mark is a point or a comma."),
  DELIMITER("What separates a table's columns: a character, tab, or a code such as U+0014."),
  QUOTE("What encloses a table's values: a character, or a code such as U+00FE."),
  HEADER("Whether tables have a header row: auto, yes or no."),
  SHEET("The sheet of an xlsx workbook that holds the records."),
  VOLUME("The folder that a load file's paths start from, if it is not the load file's own."),
  CUSTODIAN_FOLDER(
      "The depth of the folder that is named for a file's custodian: 0 is the input folder, 1 a folder in it."),
  FILE_TIMEOUT("Seconds after which a document counts as unreadable (default: 120)."),
  MAX_FILE_MB("Megabytes above which a document counts as unreadable (default: 1024)."),
  OCR("Read pictures and scanned pages with Tesseract, which must be installed."),
  OCR_LANGUAGE("The languages of the scans, in Tesseract's names, such as eng+deu (default: eng).");

  private final String description;

  ReadOption(String description) {
    this.description = description;
  }

  /** Those that a workspace keeps as settings. The domain is for one run's files alone. */
  public static Set<ReadOption> remembered() {
    return EnumSet.complementOf(EnumSet.of(DOMAIN));
  }

  /** The name in settings. The flag has hyphens for its underscores. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String description() {
    return description;
  }

  /**
   * The value as it is stored.
   *
   * @throws IllegalArgumentException with a message that says what is allowed
   */
  public String validate(String value) {
    return switch (this) {
      case ENCODING -> encoding(value.strip());
      case READ_AS -> oneOf(value, "auto", "records", "documents");
      case DATE_ORDER -> oneOf(value, "mdy", "dmy");
      case DECIMAL_MARK ->
          oneOf(value.replace(".", "point").replace(",", "comma"), "point", "comma");
      case DELIMITER, QUOTE -> String.format(Locale.ROOT, "U+%04X", (int) character(value));
      case HEADER ->
          oneOf(
              value.replaceAll("(?i)true", "yes").replaceAll("(?i)false", "no"),
              "auto",
              "yes",
              "no");
      case SHEET, DOMAIN -> value;
      case VOLUME -> Storage.absolute(value);
      case CUSTODIAN_FOLDER -> depth(value.strip());
      case FILE_TIMEOUT -> positive(value.strip().replaceFirst("\\s*s$", ""));
      case MAX_FILE_MB -> positive(value.strip().replaceFirst("(?i)\\s*MB$", ""));
      case OCR -> oneOf(value, "true", "false");
      case OCR_LANGUAGE -> languages(value.strip().replaceAll("[\\s,+]+", "+"));
    };
  }

  public static char character(String value) {
    if (value.matches("(?i)U\\+\\p{XDigit}{2,4}")) {
      return (char) Integer.parseInt(value.substring(2), 16);
    } else if (value.equalsIgnoreCase("tab") || value.equals("\\t")) {
      return '\t';
    } else if (value.length() != 1 || value.matches("[\\r\\n ]")) {
      throw new IllegalArgumentException("must be one character, tab, or a code such as U+0014");
    }
    return value.charAt(0);
  }

  private static String positive(String value) {
    if (!value.matches("0*[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException("must be a whole number above 0");
    }
    return String.valueOf(Integer.parseInt(value));
  }

  private static String languages(String value) {
    if (!value.matches("\\w[\\w/]*(\\+\\w[\\w/]*){0,20}")) {
      throw new IllegalArgumentException("must be Tesseract's names, such as eng or eng+deu");
    }
    return value;
  }

  private static String depth(String value) {
    if (!value.matches("\\d{1,3}")) {
      throw new IllegalArgumentException(
          "must be a depth: 0 for the input folder, 1 for the folders in it, and so on");
    }
    return String.valueOf(Integer.parseInt(value));
  }

  private static String encoding(String name) {
    try {
      return Charset.forName(name).name();
    } catch (IllegalArgumentException unknown) {
      throw new IllegalArgumentException(
          "must be an encoding such as UTF-8, UTF-16LE, windows-1252 or Shift_JIS", unknown);
    }
  }

  private static String oneOf(String value, String... choices) {
    String choice = value.strip().toLowerCase(Locale.ROOT);
    if (!List.of(choices).contains(choice)) {
      throw new IllegalArgumentException("must be one of: " + String.join(", ", choices));
    }
    return choice;
  }
}
