package dev.nearkin.pipelines.storage.cloud;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.storage.Storage;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * The address, region and credentials of one S3 service. The SDK's default region and credentials
 * end at the instance metadata service, so neither is used.
 */
record S3Access(@Nullable String endpoint, @Nullable String region, boolean instanceMetadata) {
  private static final Map<S3Access, Storage> OPENED = new ConcurrentHashMap<>();

  /** With the delays of {@link #retries}, about two minutes of being told to slow down. */
  private static final int ATTEMPTS = 15;

  Storage storage() {
    return OPENED.computeIfAbsent(this, access -> new S3Storage(access.client()));
  }

  /** In the SDK's own order. The container's is asked only at an address that a variable names. */
  List<AwsCredentialsProvider> credentialSources() {
    List<AwsCredentialsProvider> sources =
        new ArrayList<>(
            List.of(
                SystemPropertyCredentialsProvider.create(),
                EnvironmentVariableCredentialsProvider.create(),
                WebIdentityTokenFileCredentialsProvider.create(),
                ProfileCredentialsProvider.create(),
                ContainerCredentialsProvider.builder().build()));
    if (instanceMetadata) {
      sources.add(InstanceProfileCredentialsProvider.create());
    }
    return sources;
  }

  private S3Client client() {
    AwsCredentialsProvider credentials =
        AwsCredentialsProviderChain.builder().credentialsProviders(credentialSources()).build();
    try {
      credentials.resolveCredentials();
    } catch (SdkClientException e) {
      throw new UsageException(
          "There are no credentials for s3://. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, here and on every worker. A profile with single sign-on needs a current: aws sso login. To use the machine's own role, add --instanceMetadata.",
          e);
    }
    S3ClientBuilder builder =
        S3Client.builder()
            .defaultsMode(DefaultsMode.LEGACY)
            .credentialsProvider(credentials)
            .overrideConfiguration(client -> client.retryStrategy(retries()))
            .region(region == null ? configuredRegion() : Region.of(region));
    if (endpoint != null) {
      if (!endpoint.matches("https?://[-A-Za-z0-9._:\\[\\]]+(/[-\\w./]*)?")) {
        throw new UsageException(
            "The endpoint \"" + endpoint + "\" is not an address such as http://HOST:PORT.");
      }
      builder.endpointOverride(URI.create(endpoint)).forcePathStyle(true);
    }
    return builder.build();
  }

  /**
   * S3 refuses requests while it adds capacity for a busy prefix, which takes longer than the SDK's
   * three retries. Other failures get short delays, so that a wrong address is soon reported. The
   * answer to a HEAD has no error code, so only its status tells the two apart.
   */
  private static RetryStrategy retries() {
    Duration first = Duration.ofMillis(100);
    return AwsRetryStrategy.legacyRetryStrategy().toBuilder()
        .maxAttempts(ATTEMPTS)
        .treatAsThrottling(
            failure ->
                failure instanceof SdkServiceException refusal
                    && (refusal.statusCode() == S3Calls.SLOW_DOWN
                        || refusal.isThrottlingException()))
        .throttlingBackoffStrategy(
            BackoffStrategy.exponentialDelayHalfJitter(first, Duration.ofSeconds(20)))
        .backoffStrategy(BackoffStrategy.exponentialDelay(first, Duration.ofMillis(300)))
        .build();
  }

  private static Region configuredRegion() {
    return new AwsRegionProviderChain(
            new SystemSettingsRegionProvider(),
            new AwsProfileRegionProvider(),
            () -> Region.US_EAST_1)
        .getRegion();
  }
}
