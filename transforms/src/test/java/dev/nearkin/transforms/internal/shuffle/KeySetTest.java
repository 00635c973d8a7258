package dev.nearkin.transforms.internal.shuffle;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import java.util.stream.LongStream;
import org.junit.Test;

/** The set when it outgrows its exact form. */
public class KeySetTest {
  @Test
  public void asAFilterItLosesNoKeyAndAdmitsFewOthers() {
    KeySet set = new KeySet(1_000);
    LongStream.range(0, 1_000_000).forEach(set::put);
    assertThat(LongStream.range(0, 1_000_000).allMatch(set::contains), is(true));
    assertThat(LongStream.range(-1_000_000, 0).filter(set::contains).count(), lessThan(100L));
  }
}
