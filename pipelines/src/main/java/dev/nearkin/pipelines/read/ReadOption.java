package dev.nearkin.pipelines.read;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;

/** A setting of the readers. Each is a flag of {@code run} and a key under {@code input}. */
public enum ReadOption {
  ENCODING("Character encoding of text inputs, where it cannot be detected."),
  READ_AS(
      "Whether tables and record files hold records or are documents: auto, records or documents."),
  DATE_ORDER("How to read a date such as 01/02/2024: mdy or dmy.");

  private final String description;

  ReadOption(String description) {
    this.description = description;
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
    };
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
