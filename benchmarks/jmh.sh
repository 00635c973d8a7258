#!/bin/sh
# Runs the JMH benchmarks that `mvn package` built. Options go to JMH; -h lists them.
#   benchmarks/jmh.sh TextBenchmark.analyze -p script=ASCII
set -eu
target=$(cd "$(dirname "$0")" && pwd)/target
if [ ! -f "$target/classpath" ]; then
  echo "The benchmarks are not built. Run: mvn package -Dquick -DskipTests -pl benchmarks -am" >&2
  exit 2
fi
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp "$target/classes:$(cat "$target/classpath")" org.openjdk.jmh.Main "$@"
