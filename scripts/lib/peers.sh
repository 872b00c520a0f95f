# shellcheck shell=bash disable=SC2154
# The programs that scripts/compare alternates. Source this file after jdk.sh. Its functions use the
# caller's root, work, ranks, operations, sizes, rewrite, hosts and within.

MPI_JAR=${MPI_JAR:-${XDG_CACHE_HOME:-${HOME:-}/.cache}/tutti/mpi.jar}
MPJ_HOME=${MPJ_HOME:-/usr/share/mpj} LOG4J_JAR=${LOG4J_JAR:-/usr/share/java/log4j-1.2.jar}
if [[ $EUID == 0 ]]; then
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
fi

# Debian's names tell the two libraries apart. Elsewhere, these variables do.
OPENMPI_CC=${OPENMPI_CC:-mpicc.openmpi} OPENMPI_RUN=${OPENMPI_RUN:-mpirun.openmpi}
MPICH_CC=${MPICH_CC:-mpicc.mpich} MPICH_RUN=${MPICH_RUN:-mpiexec.mpich}

require_tool() {
  command -v "${!1}" >/dev/null || refuse "${!1} is missing; on Debian install $2, or set $1"
}

# Takes the library, its compiler, and the source's name in bench.
compile_c() {
  [[ -x $work/$1-${3##*/} ]] || "$2" -O2 "$root/bench/$3.c" -o "$work/$1-${3##*/}" ||
    refuse "$2 cannot compile the C program; on Debian its headers are in lib$1-dev"
}

# Takes the source's name in bench, and the class path.
compile_java() {
  [[ -f $work/classes/${1##*/}.class ]] ||
    "$JAVA_HOME/bin/javac" -d "$work/classes" -cp "$2" -sourcepath "$root/bench/${1%/*}" "$root/bench/$1.java"
}

tutti_jars() {
  cat "$root/cli/target/quick/classpath"
}

prepare_openmpi() {
  require_tool OPENMPI_CC libopenmpi-dev && require_tool OPENMPI_RUN openmpi-bin
  compile_c openmpi "$OPENMPI_CC" "$1"
}

prepare_bindings() {
  require_tool OPENMPI_RUN 'openmpi-bin and libopenmpi-dev'
  [[ -f $MPI_JAR ]] || refuse "$MPI_JAR is missing; run scripts/build-mpi-jar, or set MPI_JAR"
  compile_java "peers/$1" "$MPI_JAR${2:+:$2}"
}

prepare_mpj() {
  [[ -f $MPJ_HOME/lib/mpj.jar && -f $LOG4J_JAR ]] ||
    refuse 'MPJ Express is missing; on Debian install libmpj-java and liblog4j1.2-java, or set MPJ_HOME and LOG4J_JAR'
  compile_java peers/MpjCells "$MPJ_HOME/lib/mpj.jar:$1"
}

prepare() {
  case $1 in
    *:*) prepare_run "$1" ;;
    openmpi) prepare_openmpi mpi_baseline ;;
    mpich)
      require_tool MPICH_CC libmpich-dev && require_tool MPICH_RUN mpich
      compile_c mpich "$MPICH_CC" mpi_baseline
      ;;
    arrays | buffers) prepare_bindings BindingsBaseline ;;
    original-openmpi) "$root/tutti" --version >/dev/null && prepare_bindings OpenMpiCells "$(tutti_jars)" ;;
    original-mpj) prepare_mpj "$(tutti_jars)" ;;
    start-bindings) prepare_bindings BindingsStart && measure "$1" >/dev/null </dev/null ;;
    start-tutti)
      "$root/tutti" --version >/dev/null
      compile_java peers/TuttiStart "$(tutti_jars)"
      measure "$1" >/dev/null </dev/null
      ;;
    *) "$root/tutti" --version >/dev/null ;;
  esac
}

machine() {
  local model
  model=$(sed -n '/^model name/{s/.*: //p;q;}' /proc/cpuinfo 2>/dev/null) || true
  echo "$(getconf _NPROCESSORS_ONLN) cores of ${model:-$(uname -m)}, $(uname -s)"
}

version() {
  case $1 in
    mpich) "$MPICH_RUN" --version | sed -n 's/^ *Version: */MPICH /p' ;;
    openmpi | openmpi:* | arrays | buffers | start-bindings | original-openmpi) "$OPENMPI_RUN" --version | sed -n '1s/.*) /Open MPI /p' ;;
    *) "$JAVA_HOME/bin/java" --version | sed -n 1p ;;
  esac
}

# Hosts made of namespaces share their cores, so Open MPI would bind a rank of each to the same one, and
# would not know when there are too few.
with_openmpi() {
  local options=()
  [[ -z $hosts ]] || options=(--host "$hosts" --bind-to none)
  [[ -z $hosts ]] || ((ranks <= $(nproc))) || options+=(--mca mpi_yield_when_idle 1)
  "${within[@]}" "$OPENMPI_RUN" -np "$ranks" --oversubscribe "${options[@]}" "$work/openmpi-$1" "${@:2}"
}

# Unbound, because a JVM on one core shares it with its own compiler and collector. UCX would take the
# JVM's own SIGSEGVs for crashes.
with_bindings() {
  UCX_ERROR_SIGNALS='' "$OPENMPI_RUN" -np "$ranks" --oversubscribe --bind-to none \
    "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED -cp "$MPI_JAR:$work/classes" "$@"
}

# Its multicore device, in which the ranks are threads. It greets on standard output.
with_mpj() {
  PATH=$JAVA_HOME/bin:$PATH MPJ_HOME=$MPJ_HOME JAVA_TOOL_OPTIONS=-Xbootclasspath/a:$LOG4J_JAR \
    java -jar "$MPJ_HOME/lib/starter.jar" -np "$ranks" -dev multicore -cp "$work/classes" "$@" 2>/dev/null |
    grep -E '^(pingpong|allreduce) '
}

# Takes the dialect and its program. The job also times the Communicator behind the dialect.
with_api() {
  "$root/tutti" run -n "$ranks" --api "$1" -cp "$work/classes" "$2" "$operations" "$sizes" >"$work/api" &&
    grep -v '^+' "$work/api"
}

# Times a command that prints the number of ranks.
time_start() {
  local start=${EPOCHREALTIME/./} said
  said=$("$@") || return
  echo "startup 0 $((${EPOCHREALTIME/./} - start))"
  [[ $said == "$ranks" ]] || { echo "compare: the job counted '$said' ranks, not $ranks" >&2 && return 1; }
}

# Prints lines of operation, bytes and microseconds.
measure() {
  local warm=${1#"${1%-warm}"}
  case $1 in
    *:*) measure_run "$1" ;;
    openmpi) with_openmpi mpi_baseline "$operations" "$sizes" ${rewrite:+rewrite} ;;
    mpich) "$MPICH_RUN" -np "$ranks" "$work/mpich-mpi_baseline" "$operations" "$sizes" ${rewrite:+rewrite} ;;
    arrays | buffers) with_bindings BindingsBaseline "$1" "$operations" "$sizes" ;;
    mpi)
      "${within[@]}" "$root/tutti" bench -n "$ranks" -t mpi --mpirun "$OPENMPI_RUN" ${hosts:+--hosts "$hosts"} \
        --format plain --only "$operations" --sizes "$sizes"
      ;;
    original-openmpi) with_bindings OpenMpiCells "$operations" "$sizes" ;;
    original-mpj) with_mpj MpjCells "$operations" "$sizes" ;;
    api-openmpi) with_api openmpi OpenMpiCells ;;
    api-mpj) with_api mpj MpjCells ;;
    behind-*) sed -n 's/^+//p' "$work/api" ;;
    start-bindings) time_start with_bindings BindingsStart ;;
    start-tutti) time_start "$root/tutti" run -n "$ranks" -cp "$work/classes" TuttiStart ;;
    *)
      "$root/tutti" bench -n "$ranks" -t shm --format plain --memory "${1%-warm}" \
        --only "$operations" --sizes "$sizes" ${rewrite:+--rewrite} ${warm:+--warm-all}
      ;;
  esac
}
