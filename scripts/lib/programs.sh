# shellcheck shell=bash disable=SC2154
# The whole programs of scripts/compare. Source this file after peers.sh. Its functions also use the
# caller's mixes and step_counts.
#
# A run is named WAY:MIX:STEPS. The ways are openmpi for the C twin, run for `tutti run`, option for the same
# with a JVM option of the user's, mpirun for a plain `mpirun java`, and mpi for `tutti run -t mpi`.

# Prints the runs of one pair. The runs of Tutti stand around the C run that they are paired with.
program_runs() {
  local mix steps
  for mix in $(tr , '\n' <<<"$mixes" | awk '!seen[$0]++'); do
    for steps in $(sorted_step_counts); do
      printf '%s ' {run,openmpi}":$mix:$steps"
      # The other ways differ most in how they start, which a long run hides.
      ((steps > 100000)) || printf '%s ' {option,mpirun}":$mix:$steps"
      ((steps <= 100000)) || [[ $mix != solver ]] || printf '%s ' "mpi:$mix:$steps"
    done
  done
}

sorted_step_counts() {
  tr , '\n' <<<"$step_counts" | sort -nu
}

main_class() {
  echo "$(tr '[:lower:]' '[:upper:]' <<<"${1:0:1}")${1:1}Steps"
}

prepare_run() {
  local way mix
  IFS=: read -r way mix _ <<<"$1"
  if [[ $way == openmpi ]]; then
    prepare_openmpi "programs/${mix}_steps"
  else
    [[ -f $work/started-run ]] || "$root/tutti" --version >/dev/null
    compile_java "programs/$(main_class "$mix")" "$(tutti_jars)"
  fi
  # Each way's first job reads its files from the disk, so it is not timed.
  if [[ ! -f $work/started-$way ]]; then
    start_run "$way" "$mix" "$(main_class "$mix")" 1 >"$work/started-$way" </dev/null || refuse "$1 does not run"
  fi
}

# Takes the way, the mix, its main class and the steps.
start_run() {
  case $1 in
    openmpi) with_openmpi "$2_steps" "$4" ;;
    run) "$root/tutti" run -n "$ranks" -cp "$work/classes" "$3" "$4" ;;
    option) "$root/tutti" run -n "$ranks" -J-Xmx1g -cp "$work/classes" "$3" "$4" ;;
    mpi) "$root/tutti" run -n "$ranks" -t mpi --mpirun "$OPENMPI_RUN" -cp "$work/classes" "$3" "$4" ;;
    mpirun)
      "$OPENMPI_RUN" -np "$ranks" --oversubscribe --bind-to none \
        "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED -cp "$work/classes:$(tutti_jars)" "$3" "$4"
      ;;
  esac
}

# Takes the run and its output. The first run of a mix and step count sets the checksum for the others.
require_checksum() {
  local sum file=$work/checksum-${1#*:}
  sum=$(sed -n 's/^checksum //p' <<<"$2")
  [[ $sum =~ ^-?[0-9]+$ ]] || { echo "compare: $1 did not print one checksum" >&2 && return 1; }
  [[ -f $file ]] || echo "$sum" >"$file"
  [[ $sum == "$(<"$file")" ]] ||
    { echo "compare: $1 gave the checksum $sum, but its twin gave $(<"$file")" >&2 && return 1; }
}

# Prints lines of MIX-QUANTITY, steps and microseconds. Only a mix's longest run gives its timeline.
measure_run() {
  local way mix steps class start output wall
  IFS=: read -r way mix steps <<<"$1"
  class=$(main_class "$mix")
  start=${EPOCHREALTIME/./}
  output=$(start_run "$way" "$mix" "$class" "$steps") || return
  wall=$((${EPOCHREALTIME/./} - start))
  require_checksum "$1" "$output" || return
  awk -v mix="$mix" -v steps="$steps" -v longest="$(sorted_step_counts | tail -n 1)" -v wall="$wall" '
    function put(quantity, count, nanos) { printf "%s-%s %d %.3f\n", mix, quantity, count, nanos / 1000 }
    $1 == "step" && $2 == steps { put("elapsed", steps, $3) }
    $1 == "step" && steps == longest { put("timeline", $2, $3) }
    $1 == "jit" { put("jit", steps, $2) }
    $1 == "overhead" { overhead = $2 }
    END { put("wall", steps, wall * 1000 - overhead) }' <<<"$output"
}
