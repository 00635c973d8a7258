#!/usr/bin/env bash
# Times a passage build and an overlap against the run before them, whole process against whole
# process. With FOOTER=1, every document of the corpus first gets the same footer of 200 words.
#   benchmarks/passages.sh CORPUS REFERENCE [OPTION...]
# CORPUS is a folder of JSONL whose lines end with the text. Options, such as --runner flink, go to
# all three commands. Set the heap with JAVA_OPTS=-Xmx4g.
source "$(dirname "$0")/common.sh"
[ $# -ge 2 ] || usage "CORPUS REFERENCE [OPTION...]"

corpus=$1
if [ -n "${FOOTER:-}" ]; then
  corpus=$scratch/corpus
  mkdir "$corpus"
  footer=$(printf ' %s' {con,pre,dis,re,un}{fid,serv,claim,mit,tend}{ent,ed,ing,er,al,ity,ive,s})
  for shard in "$1"/*.jsonl; do
    sed 's/"}$/\\n'"$footer"'"}/' "$shard" >"$corpus/${shard##*/}"
  done
fi

run=$(first_run "$corpus" "${@:3}")
grep '^Runner' "$scratch/log" || true
build=$(seconds "$nearkin" passages build -w "$scratch/ws" "${@:3}")
grep -E '^Runner|contained in|repeated passage' "$scratch/log"
overlap=$(seconds "$nearkin" overlap "$2" -w "$scratch/ws" "${@:3}")
grep -E '^(Runner|Found)' "$scratch/log"
row run "$run"
row "passages build" "$build" "$build" "$run" "times as long"
row overlap "$overlap" "$overlap" "$run" "times as long"
