# shellcheck shell=bash
# Builds the command when the checkout has changed. Source this file after jdk.sh, and call its
# functions in the checkout's root.

BUILD=cli/target/quick
LOCK=target/build.lock

source_names() (
  shopt -s nullglob # scripts/compare-api also builds releases that have no compat/.
  find pom.xml ./*/pom.xml compat/*/pom.xml .mvn ./*/src/main compat/*/src/main -type f | LC_ALL=C sort
)

# One line for the files' names and one for their contents. The class path holds absolute paths, so
# the checkout's place counts as a name.
fingerprint() {
  local names
  names=$(source_names)
  cksum <<<"$PWD"$'\n'"$names"
  tr '\n' '\0' <<<"$names" | xargs -0 cksum | cksum
}

class_path() {
  local jars=("$PWD/$BUILD"/tutti-cli-*.jar)
  printf '%s:%s' "${jars[0]}" "$(<"$BUILD/classpath")"
}

is_built() {
  local jars jar
  [[ -f $BUILD/fingerprint && $(<"$BUILD/fingerprint") == "$1" ]] || return 1
  IFS=: read -r -a jars <<<"$(class_path)"
  for jar in "${jars[@]}"; do
    [[ -e $jar ]] || return 1
  done
}

# Prints a living process's id. On Linux its start time follows, because in containers the ids repeat.
process_identity() {
  local stat fields
  if { read -r stat <"/proc/$1/stat"; } 2>/dev/null; then
    read -r -a fields <<<"${stat##*) }"
    [[ ${fields[0]} == Z ]] || echo "$1:${fields[19]}"
  elif kill -0 "$1" 2>/dev/null; then
    echo "$1"
  fi
}

# Fails if the lock is not free within five seconds. It is a link to its owner's identity, because making
# a link is atomic and macOS has no flock.
try_lock() {
  local self owner attempt misses=0
  if ! mkdir -p target 2>/dev/null || [[ ! -w target ]]; then
    refuse "cannot build, because $PWD/target is not writable"
  fi
  self=$(process_identity $$)
  for ((attempt = 0; attempt < 25; attempt++)); do
    if ln -sn "$self" "$LOCK" 2>/dev/null; then
      trap 'rm -f "$LOCK"' EXIT
      return 0
    elif ! owner=$(readlink "$LOCK"); then
      # Its owner may just have left, but not every time.
      ((++misses < 5)) || refuse "cannot build, because the link $PWD/$LOCK cannot be made"
    elif [[ ${owner%:*} == "$$" || $(process_identity "${owner%:*}") != "$owner" ]]; then
      [[ $(readlink "$LOCK") != "$owner" ]] || rm -f "$LOCK"
    fi
    sleep 0.2
  done
  return 1
}

lock() {
  local owner
  try_lock && return
  if owner=$(readlink "$LOCK"); then
    echo "tutti: waiting for process ${owner%:*}, which is building and holds $PWD/$LOCK" >&2
  fi
  until try_lock; do :; done
}

build() {
  local log names
  # Maven would keep a resource whose source is gone.
  names=$(head -n 1 "$BUILD/fingerprint" 2>/dev/null) || true
  [[ $names == "${1%%$'\n'*}" ]] || rm -rf ./*/target/quick compat/*/target/quick
  rm -rf "$BUILD/fingerprint" "$BUILD/startup" "$BUILD"/tutti-cli-*.jar
  [[ ! -t 2 ]] || echo 'tutti: building...' >&2
  if ! log=$(mvn -B -q -Dquick -Dmaven.test.skip -pl cli -am package 2>&1 </dev/null); then
    printf '%s\n' "$log" >&2
    refuse 'the build failed'
  fi
  printf '%s\n' "$1" >"$BUILD/fingerprint"
}

# Call this in a subshell, whose exit frees the lock.
build_if_changed() {
  local wanted
  is_built "$(fingerprint)" && return
  require_maven
  lock
  wanted=$(fingerprint)
  is_built "$wanted" || build "$wanted"
}
