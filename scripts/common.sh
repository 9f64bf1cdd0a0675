# Sourced by the other scripts: where things are, and how to build.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/retracelint
tools=$cache/tests/bin
jobs=$(getconf _NPROCESSORS_ONLN)

fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

# Shows a command's output only if it fails, and leaves standard input to whatever runs next.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  printf '%s\n' "$output" >&2
  fail "failed: $*"
}

# Runs a command while no other script holds the lock of that name. macOS has no flock, and goes without.
exclusively() {
  local lock=$1
  shift
  mkdir -p "$(dirname "$lock")"
  (
    if has flock; then flock 9; fi
    "$@" 9>&-
  ) 9>"$lock"
}

# configure FOLDER [CMAKE OPTION...]
configure() {
  local folder=$1
  shift
  [ -f "$folder/CMakeCache.txt" ] || set -- -G Ninja "$@"
  quietly cmake -S "$root" -B "$folder" "$@"
}

# Brings build/retracelint up to date, unless RETRACELINT_BINARY names another binary to use.
need_binary() { [ -n "${RETRACELINT_BINARY:-}" ] || "$root/scripts/run" --version >/dev/null; }

# run_tool MODULE [ARGUMENT...]: runs a Python program that lives in tests/.
run_tool() {
  "$root/scripts/setup" tests
  PYTHONPATH=$root/tests PATH=$tools:$PATH exec "$tools/python" -P -m "$@"
}
