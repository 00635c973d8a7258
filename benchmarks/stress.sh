#!/usr/bin/env bash
# Times collections that stall other tools, with --preset web and a heap of 2 GB.
#   benchmarks/stress.sh [OPTION...]
# COLLECTIONS names some of them.
source "$(dirname "$0")/common.sh"
export JAVA_OPTS="${JAVA_OPTS:-} -Xmx2g"

for name in ${COLLECTIONS:-unrelated above below below-anywhere tiny huge}; do
  program HardCollections "$name" "$scratch/$name.jsonl"
  time=$(first_run "$scratch/$name.jsonl" --preset web "$@")
  unrelated=${unrelated:-$time}
  found=$(awk '$1 == "near" { print $2 " groups of " $3 " documents" }' "$scratch/log")
  row "$name: $found" "$time" "$time" "$unrelated" "times the first"
  rm "$scratch/$name.jsonl"
done
