package dev.nearkin.transforms.testing;

/** The JUnit category of tests that only {@code mvn verify -Pslow} runs. */
public interface Slow {}
