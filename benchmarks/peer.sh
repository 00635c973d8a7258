#!/usr/bin/env bash
# Times nearkin with --preset web against a peer, on the same cores.
#   benchmarks/peer.sh CORPUS PEER_COMMAND...
# The peer is called as: PEER_COMMAND... CORPUS OUT.csv
# RUNNERS (default "direct flink") and REPEAT (default 3) say what is run, and how often.
source "$(dirname "$0")/common.sh"
[ $# -ge 2 ] || usage "CORPUS PEER_COMMAND..."
corpus=$1
shift

# Untimed: both find the files in the page cache.
find "$corpus" -type f -exec cat {} + >/dev/null

peer=$(median seconds "$@" "$corpus" "$scratch/peer.csv")
row peer "$peer"
for runner in ${RUNNERS:-direct flink}; do
  time=$(median first_run "$corpus" --preset web --runner "$runner")
  row "nearkin on $runner" "$time" "$peer" "$time" "times as fast"
done
