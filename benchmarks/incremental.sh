#!/usr/bin/env bash
# Times a delivery of 1% more documents against the full run before it.
#   benchmarks/incremental.sh CORPUS [OPTION...]
# The delivery is every 101st line of the corpus's JSONL files, so its matches are all over the rest.
source "$(dirname "$0")/common.sh"
[ $# -ge 1 ] || usage "CORPUS [OPTION...]"
corpus=$1
shift

mkdir "$scratch/in"
for file in "$corpus"/*.jsonl; do
  awk -v later="$scratch/delivery.jsonl" 'NR % 101 == 0 { print >>later; next } { print }' \
    "$file" >"$scratch/in/$(basename "$file")"
done
sync

full=$(first_run "$scratch/in" "$@")
row "full run" "$full"
mv "$scratch/delivery.jsonl" "$scratch/in"
more=$(seconds "$nearkin" run "$scratch/in" -w "$scratch/ws" "$@")
row "1% more" "$more" "$more" "$full" "of the full run"
none=$(seconds "$nearkin" run "$scratch/in" -w "$scratch/ws" "$@")
row "nothing new" "$none" "$none" "$full" "of the full run"
