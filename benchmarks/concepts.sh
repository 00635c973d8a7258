#!/usr/bin/env bash
# Times a concept build against the run before it, whole process against whole process.
#   benchmarks/concepts.sh CORPUS [OPTION...]
# Options, such as --runner flink, go to both commands. Set the heap with JAVA_OPTS=-Xmx4g.
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "Usage: $0 CORPUS [OPTION...]" >&2
  exit 2
fi
corpus=$1
shift
nearkin=$(cd "$(dirname "$0")/.." && pwd)/nearkin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints the wall seconds of a command, and its output only if it fails.
seconds() {
  local TIMEFORMAT=%R
  { time "$nearkin" "$@" -w "$scratch/workspace" >"$scratch/log" 2>&1; } 2>&1 || {
    cat "$scratch/log" >&2
    return 1
  }
}

# Building the checkout is no part of either time.
"$nearkin" --version >/dev/null
run=$(seconds run "$corpus" "$@")
build=$(seconds concepts build "$@")
grep -E '^(Runner|Compared|Concept groups)' "$scratch/log"
awk -v run="$run" -v build="$build" \
  'BEGIN { printf "run %.1f s, concepts build %.1f s: %.2f times as long\n", run, build, build / run }'
