# shellcheck shell=bash
# For tests that play the real game on a display of their own. Source it first, instead of common.sh.
# Every step waits for a line of the game's log, so a slow machine only makes it slower.
size=${WINDOW_SIZE:-400x240}
if [ "${2:-}" != --on-display ]; then
    for tool in xvfb-run xdotool; do
        command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed" && exit 77; }
    done
    exec xvfb-run -a -s "-screen 0 ${size}x24 -nolisten tcp -noreset" bash "$0" "$1" --on-display
fi
# shellcheck source=tests/e2e/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
need_brs_js
export ALSOFT_DRIVERS=null # tests make no noise

log=$scratch/log
game=
other_game=
trap '[ -z "$game$other_game" ] || kill -KILL $game $other_game; rm -rf "$scratch"' EXIT

# expect PATTERN: waits for a line that matches, after the one that was last waited for.
expect() {
    local deadline=$((SECONDS + ${PATIENCE_SECONDS:-120})) is_running=true found
    until found=$(awk -v after="$seen" -v pattern="$1" 'NR > after && $0 ~ pattern { print NR; exit }' "$log") &&
        [ -n "$found" ]; do
        $is_running || fail "the game did not say '$1': $(<"$log")"
        { kill -0 "$game" 2>/dev/null && ((SECONDS < deadline)); } || is_running=false
        sleep 0.03
    done
    seen=$found
}

launch() {
    seen=0
    : >"$log"
    SDL_VIDEO_DRIVER=x11 "$brickyard" --verbose --size "$size" "$@" 2>"$log" &
    game=$!
}

start() {
    launch "$@"
    expect '^pointer: captured'
}

# ends_with STATUS
ends_with() {
    local status=0
    expect '^played|the display has gone'
    wait "$game" || status=$?
    game=
    [ "$status" = "$1" ] || fail "the game ended with $status, not $1: $(<"$log")"
}
