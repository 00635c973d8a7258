package dev.nearkin.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.not;
import static org.junit.Assume.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The headless Chromium that is found on the PATH. Every step waits for its condition. */
final class Browser implements AutoCloseable {
  private final ChromeDriverService service;
  private final RemoteWebDriver driver;

  private Browser(File browser, File chromedriver, Path downloads) throws IOException {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(browser)
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1280,1600")
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString()));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(chromedriver)
            .usingAnyFreePort()
            .withTimeout(Served.PATIENCE)
            .build();
    service.start();
    try {
      driver = new RemoteWebDriver(service.getUrl(), options, /* enableTracing= */ false);
    } catch (RuntimeException e) {
      service.stop();
      throw e;
    }
  }

  /** Skips the tests if there is no browser, unless NEARKIN_TEST_BROWSER is "required". */
  static Browser open(Path downloads) throws IOException {
    Optional<File> browser = find("chromium", "chromium-browser", "google-chrome");
    Optional<File> chromedriver = find("chromedriver");
    if (browser.isEmpty() || chromedriver.isEmpty()) {
      String message = "The browser tests need chromium and chromedriver on the PATH.";
      assertThat(message, System.getenv("NEARKIN_TEST_BROWSER"), not("required"));
      System.err.println(message + " They are skipped.");
      assumeTrue(message, false);
    }
    return new Browser(browser.orElseThrow(), chromedriver.orElseThrow(), downloads);
  }

  void load(String url) {
    driver.get("about:blank");
    driver.get(url);
  }

  /** Opens a view by its tab, and waits for a text that only that view has. */
  void goTo(String tab, String text) {
    click(By.linkText(tab));
    awaitText(text);
  }

  void click(String selector) {
    click(By.cssSelector(selector));
  }

  void click(By what) {
    until(
        what + " can be clicked",
        () -> {
          boolean enabled = driver.findElement(what).isEnabled();
          if (enabled) {
            driver.findElement(what).click();
          }
          return enabled;
        });
  }

  void type(String selector, CharSequence keys) {
    until(selector, () -> has(selector));
    driver.findElement(By.cssSelector(selector)).sendKeys(keys);
  }

  void awaitText(String text) {
    until(text, () -> text().contains(text));
  }

  boolean has(String selector) {
    return !driver.findElements(By.cssSelector(selector)).isEmpty();
  }

  /** Waits for the notice of a failure, at which every other step fails, and dismisses it. */
  void awaitError(String text) {
    Served.await(text, () -> has("#notice .bad") && text().contains(text));
    run("document.querySelector('#notice').replaceChildren()");
  }

  void await(String selector) {
    until(selector, () -> has(selector));
  }

  /** Presses keys wherever the focus is. */
  void press(CharSequence keys) {
    until("the view", () -> true);
    driver.switchTo().activeElement().sendKeys(keys);
  }

  void replace(String selector, String text) {
    type(selector, Keys.chord(Keys.CONTROL, "a") + text);
  }

  /** What a script returns, as text. */
  String run(String script) {
    return String.valueOf(driver.executeScript(script));
  }

  /** Takes some steps in a new tab, which has none of this tab's storage, and closes it. */
  void inNewTab(String url, Runnable steps) {
    String first = driver.getWindowHandle();
    driver.switchTo().newWindow(WindowType.TAB).get(url);
    try {
      steps.run();
    } finally {
      driver.close();
      driver.switchTo().window(first);
    }
  }

  void resize(int width, int height) {
    driver.manage().window().setSize(new Dimension(width, height));
  }

  String url() {
    return driver.getCurrentUrl();
  }

  @Override
  public void close() {
    try {
      driver.quit();
    } finally {
      service.stop();
    }
  }

  String text() {
    return String.valueOf(driver.executeScript("return document.body.innerText"));
  }

  private void until(String what, BooleanSupplier condition) {
    Served.await(
        what,
        () -> {
          try {
            if (has("#notice .bad")) {
              throw new AssertionError("The page shows an error: " + text());
            }
            return has("main[aria-busy=false]") && condition.getAsBoolean();
          } catch (WebDriverException notDrawnYet) {
            return false;
          }
        });
  }

  private static Optional<File> find(String... names) {
    List<String> folders = List.of(System.getenv("PATH").split(File.pathSeparator));
    return Stream.of(names)
        .flatMap(name -> folders.stream().map(folder -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst();
  }
}
