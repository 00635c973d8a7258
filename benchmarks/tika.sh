#!/usr/bin/env bash
# Times a run over native files against Tika alone, whole process against whole process.
#   benchmarks/tika.sh FOLDER [OPTION...]
# A FOLDER that does not exist is filled with 1,000 made-up files. Options go to `nearkin run`.
source "$(dirname "$0")/common.sh"
[ $# -ge 1 ] || usage "FOLDER [OPTION...]"
folder=$1
shift

[ -e "$folder" ] || seconds program MixedFiles "$folder" 1000 >/dev/null
echo "One short document." >"$scratch/trivial.txt"

# Untimed: PDFBox indexes the fonts once.
seconds "$nearkin" run "$scratch/trivial.txt" -w "$scratch/warm" "$@" >/dev/null
seconds program MixedFiles "$scratch/sample" 2 >/dev/null

startup=$(seconds "$nearkin" run "$scratch/trivial.txt" -w "$scratch/trivial" "$@")
tika=$(seconds program TikaAlone "$folder")
tail -n 1 "$scratch/log"
run=$(seconds "$nearkin" run "$folder" -w "$scratch/mixed" "$@")

LC_ALL=C awk -v startup="${startup/,/.}" -v tika="${tika/,/.}" -v run="${run/,/.}" 'BEGIN {
  printf "Tika alone        %6.1f s\n", tika
  printf "nearkin run       %6.1f s\n", run
  printf "nearkin start-up  %6.1f s\n", startup
  printf "Without start-up, a run takes %.2f times as long as Tika alone.\n", (run - startup) / tika
}'
