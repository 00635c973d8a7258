#!/usr/bin/env bash
# Times the commands that only read against a run on testdata/.
#   benchmarks/queries.sh WORKSPACE
source "$(dirname "$0")/common.sh"
[ $# -eq 1 ] || usage WORKSPACE

# The last edge, since look-ups scan from the start. Its ids must need no quotes in CSV.
"$nearkin" pairs -w "$1" --format csv | tr -d '\r' >"$scratch/pairs.csv"
column() {
  awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i }
    !/"/ { value = $at } END { print value }' "$scratch/pairs.csv"
}
a=$(column a)
b=$(column b)

run=$(median first_run "$here/../testdata")
row "run on testdata/" "$run"
timed() {
  time=$(median seconds "$nearkin" -w "$1" "${@:3}")
  row "$2" "$time" "$time" "$run" "of that"
}
timed "$1" status status
timed "$1" "groups show" groups show "$b"
timed "$1" explain explain "$a" "$b"
