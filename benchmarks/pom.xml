<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nearkin</groupId>
    <artifactId>nearkin</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nearkin-benchmarks</artifactId>
  <description>JMH benchmarks of the hot loops.</description>

  <dependencies>
    <dependency>
      <groupId>dev.nearkin</groupId>
      <artifactId>nearkin-transforms</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>1.37</version>
    </dependency>
  </dependencies>
</project>
