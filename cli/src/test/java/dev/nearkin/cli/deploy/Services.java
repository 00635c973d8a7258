package dev.nearkin.cli.deploy;

import static org.junit.Assert.assertFalse;
import static org.junit.Assume.assumeNotNull;

import java.net.URI;
import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** What .ci/run provides. Without it a test is skipped, but fails if the variable CI is set. */
final class Services {
  private Services() {}

  static String flinkHome() {
    return variable("NEARKIN_TEST_FLINK_HOME");
  }

  static String s3Endpoint() {
    return variable("NEARKIN_TEST_S3_ENDPOINT");
  }

  /** The path of a new and empty bucket. */
  static String newBucket() {
    String name = "test-" + UUID.randomUUID();
    try (S3Client client =
        S3Client.builder()
            .endpointOverride(URI.create(s3Endpoint()))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")))
            .build()) {
      client.createBucket(bucket -> bucket.bucket(name));
    }
    return "s3://" + name;
  }

  private static String variable(String name) {
    String value = System.getenv(name);
    assertFalse(name + " is not set", value == null && System.getenv("CI") != null);
    assumeNotNull(value);
    return value;
  }
}
