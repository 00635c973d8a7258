package dev.nearkin.pipelines.settings;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.settings.Setting.Scope;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.SizeLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The table of settings, and what a run makes of stored, pending and requested values. */
public final class SettingsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void aProfileIsSpelledAsEverySettingOfAGenerationAndReadBack() {
    Profile unusual =
        Profile.code()
            .withThreshold(0.1234)
            .withIgnoreNumbers(true)
            .withIgnoreAccents(true)
            .withIgnoredPassages(
                List.of("| Sent from\nmy own phone", "This mail is for you alone."))
            .withSignatureComponents(64)
            .withLevel(Level.EXACT, false)
            .withTextLimits(new SizeLimits(1, 1_500))
            .withNearLimits(new SizeLimits(1_024, 3 << 20))
            .withNearEmails(false)
            .withSkipWithinDocumentChunks(false);
    Map<String, String> values = Settings.valuesOf(unusual);
    Settings settings = Settings.defaults().with(values);
    assertThat(settings.profile(), is(unusual));
    assertThat(values.keySet(), is(settings.profileValues().keySet()));
  }

  @Test
  public void presetsAreThoseOfTheLibrary() {
    assertThat(Settings.defaults().profile(), is(Profile.defaults()));
    assertThat(first(Map.of("preset", "ediscovery")).profile(), is(Profile.defaults()));
    assertThat(first(Map.of("preset", "web")).profile(), is(Profile.web()));
    assertThat(first(Map.of("preset", "OCR")).profile(), is(Profile.ocr()));
    assertThat(first(Map.of("preset", "code")).profile(), is(Profile.code()));
    assertThat(
        first(Map.of("preset", "web", "near.threshold", "85%")).profile(),
        is(Profile.web().withThreshold(0.85)));
  }

  @Test
  public void aProfileThatWasStoredWithoutTheSettingForAccentsStaysEqual() {
    Map<String, String> stored = new TreeMap<>(first(Map.of("preset", "web")).profileValues());
    stored.remove("near.ignore_accents");
    Settings read = Settings.of(stored, Map.of());
    assertThat(read.profileValues(), is(stored));
    assertThat(read.profile(), is(Profile.web()));
    Map<String, String> changed = read.with(Map.of("near.ignore_accents", "yes")).profileValues();
    assertThat(Settings.of(changed, Map.of()).profile(), is(Profile.web().withIgnoreAccents(true)));
  }

  @Test
  public void everyDefaultIsInItsStoredSpellingAndEveryNameIsUnique() {
    for (Setting setting : SettingTable.all()) {
      assertThat(setting.parse(setting.defaultValue(), "it"), is(setting.defaultValue()));
      assertThat(SettingTable.find(setting.key()).orElseThrow(), is(setting));
      assertThat(SettingTable.find(setting.flag()).orElseThrow(), is(setting));
    }
  }

  @Test
  public void everySwitchOfTheProfileChangesIt() {
    for (Setting setting : SettingTable.all()) {
      if (setting.scope() == Scope.PROFILE && setting.type().isSwitch()) {
        String other = setting.defaultValue().equals("true") ? "no" : "yes";
        Profile changed = first(Map.of(setting.key(), other)).profile();
        assertThat(setting.key(), changed, not(Profile.defaults()));
      }
    }
  }

  @Test
  public void theDocsListEverySettingWithItsFlagAndDefault() throws IOException {
    String docs = Files.readString(Path.of(System.getProperty("project.root"), "docs/settings.md"));
    for (Setting setting : SettingTable.all()) {
      String value = setting.defaultValue().isEmpty() ? "" : "`" + setting.defaultValue() + "` ";
      String row = "| `" + setting.key() + "` | `" + setting.flag() + "` | " + value + "|";
      assertThat("docs/settings.md lacks the row " + row, docs.contains(row));
    }
  }

  @Test
  public void aThresholdIsAShareOrAPercentage() {
    for (String spelling : List.of("0.85", ".85", "0,85", "85%", " 85 % ", "0.850004")) {
      assertThat(first(Map.of("near.threshold", spelling)).get("near.threshold"), is("0.85"));
    }
    assertThat(first(Map.of("near.threshold", "1.0")).profile().threshold(), is(1.0));
    for (String wrong : List.of("0", "1.5", "90", "-0.9", "NaN", "", "high\nor low")) {
      String message = refusal(() -> first(Map.of("near.threshold", wrong)));
      assertThat(message, allOf(containsString("0.9 or 90%"), not(containsString("\n"))));
    }
  }

  @Test
  public void aSizeNeedsItsUnitAndNoThousandsSeparator() {
    for (String spelling : List.of("1.5 MB", "1,5mb", "1536 KB", "1536KiB", "1572864 bytes")) {
      Settings settings = first(Map.of("near.max_size", spelling));
      assertThat(settings.profile().nearLimits().maxBytes(), is(1_572_864L));
      assertThat(settings.get("near.max_size"), is("1536 KB"));
    }
    assertThat(refusal(() -> first(Map.of("near.max_size", "16"))), containsString("unit"));
    assertThat(
        refusal(() -> first(Map.of("near.max_size", "1,024 KB"))), containsString("thousands"));
    assertThat(
        refusal(() -> first(Map.of("text.min_size", "17 MB"))),
        containsString("text.min_size (17 MB) must not be above text.max_size (16 MB)"));
  }

  @Test
  public void aLaterRunUsesWhatIsStoredWithoutFlags() {
    Manifest stored = stored(Map.of("preset", "web", "fields.text", "content")).manifest();
    RunSettings later = RunSettings.decide(stored, Map.of(), false, false);
    assertThat(later.settings().profile(), is(Profile.web()));
    assertThat(later.settings().read().fields(), is(Map.of(Field.TEXT, "content")));
    assertThat(later.newGeneration(), is(false));
  }

  @Test
  public void aContradictionIsRefusedByNameUnlessANewGenerationIsAskedFor() {
    Manifest stored = stored(Map.of("preset", "web")).manifest();
    Map<String, String> other = Map.of("near.threshold", "0.7");
    assertThat(
        refusal(() -> RunSettings.decide(stored, other, false, false)),
        allOf(
            containsString("near.threshold is 0.8, not 0.7"), containsString("--new-generation")));
    RunSettings beside = RunSettings.decide(stored, other, true, false);
    assertThat(beside.newGeneration(), is(true));
    assertThat(beside.settings().profile(), is(Profile.web().withThreshold(0.7)));
  }

  @Test
  public void anotherSpellingOrBridgeRuleIsNoContradiction() {
    Manifest stored = stored(Map.of("preset", "web")).manifest();
    RunSettings later =
        RunSettings.decide(
            stored, Map.of("near.threshold", "80%", "on_bridge", "attach"), false, false);
    assertThat(later.newGeneration(), is(false));
    assertThat(later.settings().profile(), is(Profile.web().withOnBridge(OnBridge.ATTACH)));
  }

  @Test
  public void aFreshRunForgetsTheProfileAndKeepsTheFieldNames() {
    Manifest stored = stored(Map.of("preset", "web", "fields.id", "url")).manifest();
    RunSettings fresh = RunSettings.decide(stored, Map.of("near.threshold", "0.7"), false, true);
    assertThat(fresh.settings().profile(), is(Profile.defaults().withThreshold(0.7)));
    assertThat(fresh.settings().rememberedValues(), is(Map.of("fields.id", "url")));
    assertThat(fresh.newGeneration(), is(false));
  }

  @Test
  public void anEmptyFieldNameForgetsTheRememberedOne() {
    Manifest stored = stored(Map.of("fields.domain", "tenant")).manifest();
    RunSettings later = RunSettings.decide(stored, Map.of("fields.domain", ""), false, false);
    assertThat(later.settings().read().fields(), is(Map.of()));
  }

  @Test
  public void aResetOfOneLevelIsPendingAndLeadsToANewGeneration() {
    Snapshot state = stored(Map.of("near.shingle", "5", "text.min_size", "1 KB", "fields.id", "n"));
    Snapshot reset = PendingSettings.reset(state, Level.NEAR, Change.begin("reset"));
    assertThat(reset.manifest().pending(), is(Map.of("near.shingle", "3")));
    assertThat(Settings.inForce(reset.manifest()).profile().shingleSize(), is(5));
    RunSettings next = RunSettings.decide(reset.manifest(), Map.of(), false, false);
    assertThat(next.newGeneration(), is(true));
    assertThat(next.settings().profile().shingleSize(), is(3));

    Snapshot all = PendingSettings.reset(reset, null, Change.begin("reset"));
    assertThat(all.manifest().pending(), is(Map.of("near.shingle", "3", "text.min_size", "0 B")));
    assertThat(PendingSettings.reset(all, null, Change.begin("reset")), is(all));
  }

  @Test
  public void aPendingSettingOutsideTheProfileNeedsNoGeneration() {
    Snapshot state =
        PendingSettings.set(
            stored(Map.of()), Map.of("near.auto_overlay", "on"), Change.begin("set"));
    RunSettings next = RunSettings.decide(state.manifest(), Map.of(), false, false);
    assertThat(next.newGeneration(), is(false));
    assertThat(next.settings().rememberedValues(), is(Map.of("near.auto_overlay", "true")));
  }

  private Snapshot empty() {
    return Workspace.at(folder.getRoot().getPath()).latestOrEmpty();
  }

  private Settings first(Map<String, String> requested) {
    return RunSettings.decide(empty().manifest(), requested, false, false).settings();
  }

  private Snapshot stored(Map<String, String> requested) {
    Settings settings = first(requested);
    Snapshot empty = empty();
    return empty
        .workspace()
        .commit(
            empty
                .manifest()
                .next(Change.begin("run"))
                .withSettings(settings.rememberedValues())
                .withGeneration(new Generation(1, settings.profileValues(), 1, Counts.NONE))
                .withActive(1));
  }

  private static String refusal(Runnable action) {
    return assertThrows(UsageException.class, action::run).getMessage();
  }
}
