package dev.nearkin.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.Test;

/** The direction of imports, over the source of all modules. */
public final class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(file -> !file.contains("test-classes") && !file.contains("-tests.jar"))
          .importPackages("dev.nearkin");

  @Test
  public void importsPointFromTheCommandLineToTheLibrary() {
    forbid("dev.nearkin.transforms..", "dev.nearkin.pipelines..", "dev.nearkin.cli..");
    forbid("dev.nearkin.pipelines..", "dev.nearkin.cli..", "picocli..");
  }

  @Test
  public void noPackagesFormACycle() {
    slices().matching("dev.nearkin.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  public void theLibraryKnowsNoFileFormatOrStorage() {
    forbid(
        "dev.nearkin.transforms..",
        "org.apache.parquet..",
        "org.apache.hadoop..",
        "org.apache.tika..",
        "org.apache.beam.sdk.io..",
        "java.nio.file..");
  }

  @Test
  public void onlyTheRunnerPackageKnowsARunner() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.nearkin.cli.runner..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.beam.runners..", "org.apache.flink..")
        .check(SOURCE);
  }

  @Test
  public void everyShuffleIsPacked() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.nearkin.transforms.internal.shuffle")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("org\\.apache\\.beam\\..*GroupByKey")
        .check(SOURCE);
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(SOURCE);
  }
}
