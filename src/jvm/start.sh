# Starts nearkin's JVM with the arguments of the launcher that sources it. The launcher sets:
#   jar       nearkin.jar, beside its lib folder
#   jvm       the folder of this file
#   archives  a folder for class archives, which need not exist or be writable

# Class data sharing halves the start-up. Without an archive, nearkin just starts more slowly.
share_classes() {
  echo "Preparing a quick start, once. NEARKIN_CDS=off skips this."
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch" "$archive.$$"' EXIT
  "$java" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$scratch/classes" \
    -cp "$jar" dev.nearkin.cli.ClassLoadingRun "$scratch" >/dev/null 2>&1 </dev/null &&
    "$java" -Xshare:dump -XX:SharedClassListFile="$scratch/classes" \
      -XX:SharedArchiveFile="$scratch/archive" -cp "$jar" >/dev/null 2>&1 ||
    : >"$scratch/archive"
  mv -f "$scratch/archive" "$archive.$$" && mv -f "$archive.$$" "$archive" &&
    cksum <"$jar" >"$archive.of"
}

# Times alone miss an upgrade, since unpacking gives every release's jar the same one.
is_archive_current() {
  [ "$archive" -nt "$jar" ] && [ "$archive" -nt "$java" ] && [ -f "$archive.of" ] &&
    [ "$(cksum <"$jar")" = "$(<"$archive.of")" ]
}

# Only a run is worth the wait: nobody expects one from --version or from a listing.
wants_archive() {
  [ "${NEARKIN_CDS:-on}" != off ] && ! is_archive_current &&
    [[ " $* " == *" run "* && " $* " != *" --help "* && " $* " != *" -h "* ]] &&
    mkdir -p "$archives" 2>/dev/null && [ -w "$archives" ]
}

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || {
  echo "There is no ${JAVA_HOME:+$JAVA_HOME/bin/}java. Install Java 17 or later, or set JAVA_HOME." >&2
  exit 1
}

# An archive serves only the JDK and the jar that made it.
archive=$java-$jar
archive=${archive//[^A-Za-z0-9.]/-}
[ ${#archive} -le 200 ] || archive=${archive: -200}
archive=$archives/classes$archive.jsa

if wants_archive "$@"; then
  (
    # Of several commands that start together, one prepares and the others wait.
    if command -v flock >/dev/null; then flock 9; fi
    is_archive_current || share_classes
  ) >&2 9>"$archives/classes.lock" || true
fi

# In the C locale, Java cannot read arguments or file names beyond ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# Each core runs a Tesseract of its own, and their further threads would only wait for each other.
export OMP_THREAD_LIMIT=${OMP_THREAD_LIMIT:-1}

options=(@"$jvm/options" -XX:CompilerDirectivesFile="$jvm/directives.json")
if [ -s "$archive" ] && is_archive_current; then options+=(-XX:SharedArchiveFile="$archive"); fi
if [ -t 2 ]; then options+=(-Dnearkin.terminal=true); fi
case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
  *-XX:+Use*GC*) ;;
  *) options+=(-XX:+UseParallelGC) ;;
esac

# The libraries of S3, GCS and Dataflow would slow every start, so they are added when named.
classpath=$jar
case "${NEARKIN_CLOUD:+://} $*" in
  *://* | *[Dd][Aa][Tt][Aa][Ff][Ll][Oo][Ww]* | " job-jar"*) classpath+=":${jar%/*}/lib/cloud/*" ;;
esac
case ${1:-} in
  expansion-service | job-server) classpath+=":${jar%/*}/lib/portable/*" ;;
esac

set -f
exec "$java" "${options[@]}" ${JAVA_OPTS:-} -cp "$classpath" dev.nearkin.cli.Main "$@"
