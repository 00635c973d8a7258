package dev.nearkin.pipelines.read;

import static dev.nearkin.pipelines.read.Reading.settings;
import static dev.nearkin.pipelines.read.Reading.write;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.fields.BadValue;
import dev.nearkin.pipelines.read.fields.Dates;
import dev.nearkin.pipelines.read.fields.FieldValues;
import dev.nearkin.pipelines.read.fields.Numbers;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.transforms.model.DocumentId;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Which fields are read, and how their values may be spelled. */
public class FieldsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void onlyProtectiveFieldsAreReadUnasked() throws Exception {
    String members =
        "'domain':'d','version':2,'m':{'weight':3},'Readers':['x'],'HOLD':'Yes','signed':1";
    SourceRecord unasked = read(members).records.get(0);
    assertEquals(DocumentId.of("a"), unasked.id());
    assertNull(unasked.weight());
    assertEquals(List.of("x"), unasked.readers());
    assertTrue(unasked.hold() && unasked.signed());
    SourceRecord asked =
        read(members, Field.DOMAIN, "domain", Field.VERSION, "version", Field.WEIGHT, "m.weight")
            .records
            .get(0);
    assertEquals(new DocumentId("d", "a", "2"), asked.id());
    assertEquals(3, asked.weight(), 0);
  }

  @Test
  public void protectionThatCannotBeReadMakesAReject() throws Exception {
    for (String members :
        List.of(
            "'readers':7",
            "'readers':{'a':1}",
            "'readers':['a',null]",
            "'readers':[['a']]",
            "'readers':''",
            "'readers':true",
            "'readers':'[a, b'",
            "'hold':'maybe'",
            "'signed':[]",
            "'hold':false,'Hold':true",
            "'readers':null,'READERS':['a']")) {
      Reading reading = read(members);
      assertEquals(members, List.of(), reading.records);
      assertEquals(DocumentId.of("a"), reading.rejects.get(0).id());
    }
  }

  @Test
  public void noReadersMeansEveryoneAndAnEmptyListMeansNoOne() throws Exception {
    assertNull(read("'readers':null").records.get(0).readers());
    assertEquals(List.of(), read("'readers':[]").records.get(0).readers());
    assertEquals(List.of(), FieldValues.readers("[ ]"));
    for (String two :
        List.of("a b;c", "a b, c", "a b|c", "[\"a b\", \"c\"]", "['a b' 'c']", "[a b, c]")) {
      assertEquals(two, List.of("a b", "c"), FieldValues.readers(two));
    }
    assertEquals(List.of("CN=a,DC=b"), FieldValues.readers("CN=a,DC=b"));
  }

  @Test
  public void datesAreReadInTheirUsualSpellings() throws Exception {
    Long expected = Instant.parse("2024-01-31T15:30:00Z").toEpochMilli();
    for (String date :
        List.of(
            "2024-01-31T15:30:00Z",
            "2024-01-31 16:30:00.000+01:00",
            "1/31/2024 3:30 PM",
            "31.01.2024 15:30",
            "31/01/24 15:30",
            "Wed, 31 Jan 2024 10:30:00 -0500",
            "January 31st, 2024 at 3:30 p.m.",
            "20240131T153000Z",
            "Wed Jan 31 15:30:00 UTC 2024",
            "31-JAN-24 15:30",
            "2024/1/31 15:30:00,0",
            "1706715000",
            "1706715000000",
            "45322.645833333")) {
      assertEquals(date, expected, Dates.millis(date, settings()));
    }
    for (Object year : List.of("2024", new Row.Numeral("2024"), new Row.Numeral("2024.0"))) {
      assertEquals(Long.valueOf(1_704_067_200_000L), Dates.millis(year, settings()));
    }
    for (String month : List.of("2024-03", "202403", "March 2024")) {
      assertEquals(month, Long.valueOf(1_709_251_200_000L), Dates.millis(month, settings()));
    }
    assertThrows(BadValue.class, () -> Dates.millis("2024-02-30", settings()));
    assertThrows(BadValue.class, () -> Dates.millis("2024-02-01-7", settings()));
    assertThrows(BadValue.class, () -> Dates.millis("01/02/2024", settings()));
    for (String date : List.of("1.9.2024", "1 Sept 2024", "September 1, 24")) {
      assertEquals(date, Dates.millis("2024-09-01", settings()), Dates.millis(date, settings()));
    }
    assertEquals(
        Dates.millis("2024-02-01", settings()),
        Dates.millis("01/02/2024", settings(ReadOption.DATE_ORDER, "dmy")));
  }

  @Test
  public void numbersAreReadInTheirUsualSpellings() throws Exception {
    for (String number :
        List.of("1234.5", "1234,5", "1,234.5", "1.234,5", "1\u00A0234,5", "1.2345E+03", "１２３４.５")) {
      assertEquals(number, 1234.5, Numbers.weight(number, settings()), 0);
    }
    assertEquals(1200, Numbers.weight("1.200", settings(ReadOption.DECIMAL_MARK, "comma")), 0);
    assertEquals(0.07, Numbers.quality("7%"), 0);
    assertThrows(BadValue.class, () -> Numbers.quality("1.5"));
  }

  @Test
  public void aValueWithTwoReadingsStopsTheRunAndNamesTheFlag() throws Exception {
    assertThat(
        refusal("01/02/2024", Field.MODIFIED), containsString("a.csv:2: \"v\" is \"01/02/2024\""));
    assertThat(refusal("01/02/2024", Field.MODIFIED), containsString("--date-order"));
    assertThat(refusal("1,200", Field.WEIGHT), containsString("--decimal-mark"));
    assertThat(refusal("1.200\ny;0,5", Field.WEIGHT), containsString("--decimal-mark"));
  }

  private String refusal(String value, Field field) throws IOException {
    List<SourceFile> files = Reading.list(write(path("a.csv"), "text;v\nx;" + value + "\n"));
    return assertThrows(UsageException.class, () -> Inputs.check(files, settings(field, "v")))
        .getMessage();
  }

  private Reading read(String members, Object... pairs) throws IOException {
    return Reading.of(
        write(path("a.jsonl"), ("{'id':'a','text':'t'," + members + "}").replace('\'', '"')),
        pairs);
  }

  private Path path(String name) {
    return folder.getRoot().toPath().resolve(name);
  }
}
