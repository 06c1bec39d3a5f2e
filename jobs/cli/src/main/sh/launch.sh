# How Sluice's JVM is started, for ./sluice in a checkout and for bin/sluice in the archive.
# shellcheck shell=bash

fail() {
  echo "sluice: $1" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
options=(
  -Xlog:disable '-Xlog:all=warning,cds*=off:stderr' -XX:+DisplayVMOutputToStderr
  -XX:-UsePerfData -Dfile.encoding=UTF-8
  --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED
  --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow
  # Or loading Flink's classes sets off full collections.
  -XX:MetaspaceSize=256m
  # Keep the optimising compiler off start-up code, and its work on recursive walks small.
  -XX:MaxRecursiveInlineLevel=0 -XX:InlineSmallCode=1000
  -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=50000
  -XX:Tier4CompileThreshold=200000 -XX:Tier4BackEdgeThreshold=400000
)

# Java takes the encoding of file names from the locale, and the text of system errors too.
[ "$(locale charmap 2>/dev/null)" = UTF-8 ] || export LC_ALL=C.UTF-8
export LANGUAGE=C

# archive_classes CLASS_PATH PREFIX
# Archives only make starts quicker: Sluice runs without them, and Java ignores one that is stale.
# One holds a single class of each name, and the SQL planner has its own copy of the Scala that
# Flink's actors use. So sql has PREFIX-sql.jsa, and all other commands PREFIX-run.jsa.
archive_classes() {
  local scratch=$2.$$ command
  mkdir -p "$scratch"
  for command in run sql; do
    "$java" "${options[@]}" -XX:TieredStopAtLevel=1 "-XX:ArchiveClassesAtExit=$scratch/$command.jsa" \
      -cp "$1" io.sluice.cli.Rehearsal "$scratch/$command" "$command" &&
      mv -f "$scratch/$command.jsa" "$2-$command.jsa" &
  done
  wait
  rm -rf "$scratch"
}

# launch CLASS_PATH PREFIX ARGUMENT...
# Becomes the Java process, so that signals reach Sluice.
launch() {
  local class_path=$1 archive=$2-run.jsa name=$0 chosen="${JAVA_OPTS-} ${SLUICE_OPTS-}"
  [[ " ${*:3} " != *" sql "* ]] || archive=$2-sql.jsa
  shift 2
  [ ! -s "$archive" ] || options+=("-XX:SharedArchiveFile=$archive")
  [[ "$chosen ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}" =~ \+Use[A-Za-z0-9]+GC( |$) ]] ||
    options+=(-XX:+UseParallelGC)
  ! grep -qsv '\[never]' /sys/kernel/mm/transparent_hugepage/enabled ||
    options+=(-XX:+UseTransparentHugePages)
  [ ! -t 0 ] || options+=(-Dsluice.terminal.in=true)
  [ ! -t 1 ] || options+=(-Dsluice.terminal.out=true)
  [ ! -t 2 ] || options+=(-Dsluice.terminal.err=true)
  [ "$(command -v "${0##*/}")" != "$0" ] || name=${0##*/}

  set -f # The user's options are split into words, but are not globs.
  # shellcheck disable=SC2086
  exec "$java" "${options[@]}" "-Dsluice.command=$name" $chosen \
    -cp "$class_path" io.sluice.cli.Main "$@"
}
