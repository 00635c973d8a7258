#!/usr/bin/env bash
# Times a thread build against the run before it, whole process against whole process.
#   benchmarks/threads.sh [OPTION...]
# EMAILS (default 100000) sizes each of the COLLECTIONS: in long-thread a twentieth of them are one
# thread, and in one-subject half have the same subject. FORMS are mbox, with reply headers, and
# jsonl, with text alone. Options, such as --runner flink, go to both commands.
source "$(dirname "$0")/common.sh"

for form in ${FORMS:-mbox jsonl}; do
  for each in ${COLLECTIONS:-ordinary long-thread one-subject}; do
    program MailCollections "$each" "$scratch/in.$form" "${EMAILS:-100000}"
    run=$(first_run "$scratch/in.$form" "$@")
    build=$(seconds "$nearkin" threads build -w "$scratch/ws" "$@")
    row "$each.$form: run" "$run"
    row "$each.$form: threads build" "$build" "$build" "$run" "times as long"
    grep -E '^Runner|emails in' "$scratch/log"
  done
done
