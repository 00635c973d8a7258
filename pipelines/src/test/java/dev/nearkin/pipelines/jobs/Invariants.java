package dev.nearkin.pipelines.jobs;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;

import dev.nearkin.pipelines.query.verify.Verification;
import dev.nearkin.pipelines.workspace.Snapshot;

/** What {@code nearkin verify} checks, as an assertion. */
public final class Invariants {
  private Invariants() {}

  public static void assertHold(Snapshot state) {
    assertThat(Verification.of(state).stream().filter(each -> each.faults() > 0).toList(), empty());
  }
}
