# shellcheck shell=bash disable=SC2034 # the tests use these variables
# What the end-to-end tests share. Source it first; the program's path is the test's first argument.
set -euo pipefail

brickyard=$(realpath "$1")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
corpus=$root/../shared/corpus
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
mkdir "$scratch/work"
cd "$scratch/work"
# Compiled shaders are shared, since making them takes longer than most tests.
export MESA_SHADER_CACHE_DIR=${MESA_SHADER_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}} XDG_CACHE_HOME=$scratch/cache
export XDG_DATA_HOME=$scratch/data NODE_PATH=$root/.deps/node/node_modules

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

need_corpus() {
    [ -d "$corpus" ] || skip "there are no real saves in $corpus"
}

need_brs_js() {
    [ -d "$NODE_PATH/brs-js" ] || skip "brs-js is not installed: run scripts/setup.sh test"
}

# run STATUS COMMAND...: it must end with that status. Its output is left in $out and $err.
run() {
    local expected=$1 status=0
    shift
    "$@" >"$scratch/out" 2>"$scratch/err" </dev/null || status=$?
    out=$(<"$scratch/out")
    err=$(<"$scratch/err")
    [ "$status" = "$expected" ] || fail "$* ended with $status, not $expected: $err"
}

# holds TEXT WORDS...: each of WORDS is in TEXT.
holds() {
    local text=$1 words
    shift
    for words; do
        [[ $text == *"$words"* ]] || fail "'$words' is not in: $text"
    done
}

# refused STATUS PATTERN COMMAND...: it says one line that matches PATTERN, and prints and leaves nothing.
refused() {
    local expected=$1 pattern=$2 before
    shift 2
    before=$(find . | sort)
    run "$expected" "$@"
    [[ -z $out && $err != *$'\n'* ]] || fail "$* printed more than one message: $out $err"
    [[ $err =~ $pattern ]] || fail "$* said '$err', which does not match '$pattern'"
    [ "$(find . | sort)" = "$before" ] || fail "$* left a file behind"
}

# content_hash FILE [OPTIONS]
content_hash() {
    "$brickyard" info --json "$@" | grep -E '"content_hash": "[0-9a-f]{16}"'
}

# make_save FILE [BRICKS]: a .brs that brs-js wrote, with text that would steer a terminal.
make_save() {
    node "$root/tests/e2e/make_save.js" "$1" "${2:-500}"
}
