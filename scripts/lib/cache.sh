# shellcheck shell=bash
# Keeps the JVM's ahead-of-time caches for the launcher and the ranks. Source this file after build.sh,
# and call its functions in the checkout's root. Whatever goes wrong here only costs time.

CACHE=$BUILD/startup

# A cache does not go with every JVM option, and these variables can hold any.
wants_cache() {
  local harmless='-D[^[:space:]]*|-X(m[sxn]|ss)[0-9]+[kKmMgG]?|-[ed]a'
  [[ ${TUTTI_CACHE:-} != off &&
    " ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-} " =~ ^[[:space:]]+(($harmless)[[:space:]]+)*$ ]]
}

jdk_identity() {
  printf '%s\n%s' "$JAVA_HOME" "$(<"$JAVA_HOME/release")"
}

# The JVM runs a cache's classes without noticing that a jar has changed, so that is checked here.
is_cache_current() {
  local jars jar
  [[ -O $CACHE && -f $CACHE/jdk && $(<"$CACHE/jdk") == "$(jdk_identity)" ]] || return 1
  IFS=: read -r -a jars <<<"$1"
  for jar in "${jars[@]}"; do
    [[ ! $jar -nt $CACHE/jdk ]] || return 1
  done
}

# Records a training run. The folder gets its name only when that is over. A failed one leaves the folder
# without caches, and is not tried again until the next build.
make_cache() {
  local new=$PWD/$CACHE.new
  rm -rf "$CACHE" "$new" && mkdir -m 700 "$new" && jdk_identity >"$new/jdk" || return
  # The caches also serve later commands, whose heaps may differ.
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  "$JAVA_HOME/bin/java" "${@:2}" -XX:AOTCacheOutput="$new/launcher.aot" -cp "$1" \
    dev.tutti.cli.CacheTraining "$new" >"$new/log" 2>&1 </dev/null || rm -f "$new"/*.aot
  mv "$new" "$CACHE"
}

# Takes the class path and the launcher's JVM options, and succeeds if the caches can be used. Call this
# in a subshell, whose exit frees the lock.
refresh_cache() {
  is_cache_current "$1" && return
  [[ -O $BUILD && -w $BUILD && -w target ]] || return 1
  try_lock || return 1
  is_cache_current "$1" || make_cache "$@"
}

# Becomes the command. Call this in the user's folder, with the folder that CACHE is in (or nothing, to do
# without), the class path, and the arguments.
start_tutti() {
  # This JVM only supervises, so it is tuned to start quickly. The ranks get none of these options.
  local options=(-XX:TieredStopAtLevel=1 -XX:-UsePerfData --enable-native-access=ALL-UNNAMED)
  if [[ -n $1 ]] && wants_cache && (cd "$1" && refresh_cache "$2" "${options[@]}") 2>/dev/null &&
    [[ -f $1/$CACHE/launcher.aot ]]; then
    options+=("-XX:AOTCache=$1/$CACHE/launcher.aot" '-Xlog:aot*=off,cds*=off' "-Dtutti.rank.cache=$1/$CACHE/rank.aot")
  fi
  exec "$JAVA_HOME/bin/java" "${options[@]}" -cp "$2" dev.tutti.cli.Start "${@:3}"
}
