#!/usr/bin/env bash
# Times runs over many small text files on the cluster of ./flink-cluster: a first run, one with
# nothing new, and one with 1% more. Every tenth file is a copy of the one before it.
#   benchmarks/files.sh [FILES]      500,000 by default
source "$(dirname "$0")/common.sh"
files=${1:-500000}
[[ $# -le 1 && $files =~ ^[1-9][0-9]*000$ ]] || usage "[FILES], a multiple of 1000"
port=${PORT:-8081}

cluster() {
  "$here/../flink-cluster" "$@" --dir "$scratch/cluster" >/dev/null
}

# write FIRST END: those files, of 100 words each and a thousand to a folder.
write() {
  seq -f "$scratch/in/%.0f" $(($1 / 1000)) $((($2 - 1) / 1000)) | xargs mkdir -p
  awk -v first="$1" -v end="$2" -v folder="$scratch/in" 'BEGIN {
    srand(first + 1)
    for (i = first; i < end; i++) {
      if (i % 10 != 9) {
        text = ""
        for (word = 0; word < 100; word++) text = text sprintf("w%x ", rand() * 50000)
      }
      file = folder "/" int(i / 1000) "/document-" i ".txt"
      print text >file
      close(file)
    }
  }'
}

# timed NAME DOCUMENTS: a run, after which the results must have those documents and their copies.
timed() {
  local time found
  time=$(seconds "$nearkin" run "$scratch/in" -w "$scratch/ws" --flinkMaster="127.0.0.1:$port")
  found=$("$nearkin" results -w "$scratch/ws" --format jsonl |
    awk '/"near_size": ?2[,}]/ { paired++ } END { print NR, paired + 0 }')
  if [ "$found" != "$2 $(($2 / 5))" ]; then
    echo "Expected $2 documents and $(($2 / 5)) in pairs, and found: $found" >&2
    return 1
  fi
  row "$1" "$time"
}

trap 'cluster stop; rm -rf "$scratch"' EXIT
write 0 "$files"
JAVA_OPTS= cluster start --port "$port"
timed "A first run on $files files" "$files"
timed "A run with nothing new" "$files"
write "$files" $((files + files / 100))
timed "A run with 1% more" $((files + files / 100))
