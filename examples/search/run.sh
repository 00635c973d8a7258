#!/bin/sh
# Groups two tenants' documents, and shows a search before and after nearkin folds its hits.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
workspace=$(mktemp -d)
trap 'rm -rf "$workspace"' EXIT

"$root/nearkin" run "$here/documents.jsonl" -w "$workspace" \
  --domain-field tenant --weight-field weight >/dev/null
"${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp "$root/cli/target/nearkin.jar" \
  "$here/Search.java" "$here/documents.jsonl" "$workspace"
