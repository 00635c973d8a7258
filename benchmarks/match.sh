#!/usr/bin/env bash
# Times matching a text of 3 KB against resolving 50 hits, in each workspace.
#   benchmarks/match.sh WORKSPACE...
needs_nearkin=no
source "$(dirname "$0")/common.sh"
[ $# -ge 1 ] || usage "WORKSPACE..."

program MatchTimes "$@"
