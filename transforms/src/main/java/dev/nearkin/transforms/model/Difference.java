package dev.nearkin.transforms.model;

/**
 * A range of one text and the range of the other that stands in its place. Offsets count code
 * points from 0, and ends are exclusive; an empty range marks where the other text has more.
 */
public record Difference(int startA, int endA, int startB, int endB) {}
