#!/usr/bin/env bash
# Scores concept groups on several labelled sets, with the default settings. Needs python3.
#   benchmarks/concept-figures.sh SCORER SET...
# A SET is a folder with JSONL files and a truth.csv. One with the columns id and cluster goes to
# accuracy.sh, with SCORER. One with id_a, id_b and label (1 or 0) is scored on those pairs.
source "$(dirname "$0")/common.sh"
[ $# -ge 2 ] || usage "SCORER SET..."

# score_pairs TRUTH.csv OPTION: a pair is found if it shares a concept group.
score_pairs() {
  seconds "$nearkin" concepts build -w "$scratch/ws" "$2" >/dev/null
  printf '%-28s' "$2"
  "$nearkin" results -w "$scratch/ws" --format jsonl | python3 -c '
import csv, json, sys
group = {row["id"]: row["concept_group"] for row in map(json.loads, sys.stdin.buffer)}
with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
    pairs = [(row["label"] == "1", group[row["id_a"]] == group[row["id_b"]]) for row in csv.DictReader(file)]
true, found = map(sum, zip(*pairs))
both = pairs.count((True, True))
print(f"precision {both / max(found, 1):.3f} recall {both / true:.3f}")
' "$1"
}

for set in "${@:2}"; do
  basename "$set"
  if head -1 "$set/truth.csv" | grep -q id_a; then
    first_run "$set"/*.jsonl* >/dev/null
    score_pairs "$set/truth.csv" --no-embeddings
    score_pairs "$set/truth.csv" --embeddings
  else
    "$here/accuracy.sh" "$set" "$set/truth.csv" "$1"
  fi
done
