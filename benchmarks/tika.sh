#!/usr/bin/env bash
# Times a run over native files against Tika alone, whole process against whole process.
#   benchmarks/tika.sh FOLDER [OPTION...]
# A FOLDER that does not exist is filled with 1,000 made-up files. Options go to `nearkin run`.
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "Usage: $0 FOLDER [OPTION...]" >&2
  exit 2
fi
folder=$1
shift
here=$(cd "$(dirname "$0")" && pwd)
if [ ! -f "$here/target/classpath" ]; then
  echo "The benchmarks are not built. Run: mvn package -Dquick -DskipTests -pl benchmarks -am" >&2
  exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

program() {
  local name=$1
  shift
  "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:+UseParallelGC -Dpdfbox.fontcache="$scratch" \
    -cp "$here/target/classes:$(cat "$here/target/classpath")" "dev.nearkin.benchmarks.$name" "$@"
}

# Prints the wall seconds of a command, and its output only if it fails.
seconds() {
  local TIMEFORMAT=%R
  { time "$@" >"$scratch/log" 2>&1; } 2>&1 || {
    cat "$scratch/log" >&2
    return 1
  }
}

[ -e "$folder" ] || seconds program MixedFiles "$folder" 1000 >/dev/null
echo "One short document." >"$scratch/trivial.txt"

# Untimed: nearkin may have to be built, and PDFBox indexes the fonts once.
seconds "$here/../nearkin" run "$scratch/trivial.txt" -w "$scratch/warm" "$@" >/dev/null
seconds program MixedFiles "$scratch/sample" 2 >/dev/null

startup=$(seconds "$here/../nearkin" run "$scratch/trivial.txt" -w "$scratch/trivial" "$@")
tika=$(seconds program TikaAlone "$folder")
tail -n 1 "$scratch/log"
run=$(seconds "$here/../nearkin" run "$folder" -w "$scratch/mixed" "$@")

LC_ALL=C awk -v startup="${startup/,/.}" -v tika="${tika/,/.}" -v run="${run/,/.}" 'BEGIN {
  printf "Tika alone        %6.1f s\n", tika
  printf "nearkin run       %6.1f s\n", run
  printf "nearkin start-up  %6.1f s\n", startup
  printf "Without start-up, a run takes %.2f times as long as Tika alone.\n", (run - startup) / tika
}'
