#!/usr/bin/env bash
# Times resolving 50 hits in two workspaces against fetching their texts, and then applying a plan to
# 1,000 documents, all of them duplicates, against running them.
#   benchmarks/resolve.sh SMALL_WORKSPACE LARGE_WORKSPACE
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
target=$root/benchmarks/target
if [ $# -ne 2 ]; then
  echo "Usage: $0 SMALL_WORKSPACE LARGE_WORKSPACE" >&2
  exit 2
fi
if [ ! -f "$target/classpath" ]; then
  echo "The benchmarks are not built. Run: mvn package -Dquick -DskipTests" >&2
  exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp "$target/classes:$(cat "$target/classpath")" \
  dev.nearkin.benchmarks.ResolveTimes "$scratch/duplicates.jsonl" "$@"

"$root/nearkin" --version >/dev/null
for round in $(seq "${ROUNDS:-3}"); do
  TIMEFORMAT="run    %R s"
  time "$root/nearkin" run "$scratch/duplicates.jsonl" -w "$scratch/$round" >/dev/null 2>&1
  TIMEFORMAT="apply  %R s"
  time "$root/nearkin" dedup apply --confirm --allow-conflicts -w "$scratch/$round" >"$scratch/summary" 2>/dev/null
done
head -1 "$scratch/summary"
