#!/usr/bin/env bash
# Times FindDuplicates in a user's own pipeline, in a JVM without options, against `nearkin run`.
# To show where the time goes, it also runs that pipeline without FindDuplicates, and in the launcher's JVM.
#   benchmarks/library.sh CORPUS
source "$(dirname "$0")/common.sh"
[ $# -eq 1 ] || usage CORPUS
require_build

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
pipeline=(-cp "$here/target/classes:$(cat "$here/target/classpath")" dev.nearkin.benchmarks.LibraryRun "$1" "$scratch/pivots")
tuned=(@"$here/../src/jvm/options" -XX:CompilerDirectivesFile="$here/../src/jvm/directives.json" -XX:+UseParallelGC)

for ((turn = 0; turn < ${REPEAT:-3}; turn++)); do
  first_run "$1" --preset web >>"$scratch/command.times"
  seconds "$java" "${pipeline[@]}" >>"$scratch/library.times"
  seconds "$java" "${pipeline[@]}" ids >>"$scratch/ids.times"
  seconds "$java" "${tuned[@]}" "${pipeline[@]}" >>"$scratch/tuned.times"
done

command=$(middle <"$scratch/command.times")
compare() {
  local taken
  taken=$(middle <"$scratch/$2.times")
  row "$1" "$taken" "$taken" "$command" "times as long"
}
row "nearkin run" "$command"
compare "FindDuplicates" library
compare "the pipeline without it" ids
compare "with it, and the launcher's JVM options" tuned
