package dev.nearkin.transforms.internal.text;

/** A normalized token, and the code points of the original text that it came from. */
public record Word(String token, int start, int end) {}
