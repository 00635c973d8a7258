#!/usr/bin/env bash
# Scores the groups against known clusters: at near, at concept, and at concept after labelling the
# pairs that nearkin suggests (LABELS of them, default 20) from those clusters. It also times the first build.
#   benchmarks/accuracy.sh DOCUMENTS TRUTH.csv SCORER...
# DOCUMENTS is a folder or a file, and TRUTH.csv has the columns id and cluster. Of a folder that
# holds TRUTH.csv too, only the JSONL files are read. Needs python3.
# The scorer is called as: SCORER... TRUTH.csv RESULTS.csv COLUMN
source "$(dirname "$0")/common.sh"
[ $# -ge 3 ] || usage "DOCUMENTS TRUTH.csv SCORER..."
documents=("$1")
truth=$2
scorer=("${@:3}")
if [ "$(dirname "$truth")" -ef "$1" ]; then documents=("$1"/*.jsonl*); fi

quietly() {
  seconds "$nearkin" "$@" -w "$scratch/ws" >/dev/null
}

# score NAME COLUMN
score() {
  "$nearkin" results -w "$scratch/ws" --format csv >"$scratch/results.csv"
  printf '%-28s' "$1"
  "${scorer[@]}" "$truth" "$scratch/results.csv" "$2"
}

# Adds a label to each pair on standard input.
answer() {
  python3 -c '
import csv, json, sys
with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
    cluster = {row["id"]: row["cluster"] for row in csv.DictReader(file)}
for pair in map(json.loads, sys.stdin.buffer):
    same = cluster[pair["a"]] == cluster[pair["b"]]
    print(json.dumps({**pair, "label": "duplicate" if same else "unrelated"}))
' "$truth"
}

run=$(first_run "${documents[@]}")
score "near" near_group
build=$(seconds "$nearkin" concepts build -w "$scratch/ws")
score "concept, no labels" concept_group
"$nearkin" labels suggest -w "$scratch/ws" --count "${LABELS:-20}" --format jsonl | answer >"$scratch/labels.jsonl"
quietly labels import "$scratch/labels.jsonl"
quietly concepts build
score "concept, after $(($(wc -l <"$scratch/labels.jsonl"))) labels" concept_group
row run "$run"
row "concepts build" "$build" "$build" "$run" "times as long"
