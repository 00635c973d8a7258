package dev.nearkin.transforms.internal.text;

/** A normalized fact, and the code points of the original text that it came from. */
public record Fact(String value, int start, int end) {}
