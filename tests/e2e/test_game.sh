#!/usr/bin/env bash
# Plays the real game on a display of its own, by real key and mouse events, and reads what it saved.
# Every step waits for a line of the game's log, so a slow machine only makes it slower.
if [ "${2:-}" != --on-display ]; then
    for tool in xvfb-run xdotool; do
        command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed" && exit 77; }
    done
    exec xvfb-run -a -s "-screen 0 400x240x24 -nolisten tcp -noreset" bash "$0" "$1" --on-display
fi
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
need_brs_js

log=$scratch/log
game=
trap '[ -z "$game" ] || kill -KILL "$game"; rm -rf "$scratch"' EXIT

# expect PATTERN: waits for a line that matches, after the one that was last waited for.
expect() {
    local deadline=$((SECONDS + 120)) is_running=true found
    until found=$(awk -v after="$seen" -v pattern="$1" 'NR > after && $0 ~ pattern { print NR; exit }' "$log") &&
        [ -n "$found" ]; do
        $is_running || fail "the game did not say '$1': $(<"$log")"
        { kill -0 "$game" 2>/dev/null && ((SECONDS < deadline)); } || is_running=false
        sleep 0.03
    done
    seen=$found
}

start() {
    seen=0
    : >"$log"
    SDL_VIDEO_DRIVER=x11 "$brickyard" --verbose --size 400x240 "$@" 2>"$log" &
    game=$!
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

# has_bricks FILE LINES
has_bricks() {
    run 0 "$brickyard" convert "$1" saved.brs
    run 0 node "$root/tests/e2e/game_world.js" list saved.brs
    [ "$out" = "$2" ] || fail "$1 holds:"$'\n'"$out"$'\n'"not:"$'\n'"$2"
}

look_down=(mousemove_relative 0 160)
quarter_turn=(mousemove_relative 628 0)
saved=$XDG_DATA_HOME/brickyard/worlds/foreign.brdb
# A .brs holds linear light: these are the palette's blue, #2c62d8, and its yellow, #ffc82e.
painted='ahead z=6 PB_DefaultBrick 10,20,6 turns=0 6,31,175 BMC_Glow'
turned='right z=6 PB_DefaultBrick 10,20,6 turns=1 255,147,7 BMC_Plastic'

node "$root/tests/e2e/game_world.js" write foreign.brs
cp foreign.brs original.brs
echo "not a save" >junk.brs

echo "With no display, a bad file is named first, and a good one is no use."
no_display=(env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEO_DRIVER -u XDG_RUNTIME_DIR "$brickyard")
refused 1 'junk.brs' "${no_display[@]}" junk.brs
refused 1 'no display' "${no_display[@]}" foreign.brs
refused 1 'junk.brs' "$brickyard" junk.brs
refused 2 '1280x720' "$brickyard" --size 12x
refused 2 'no FILE' "$brickyard" --new foreign.brs
refused 1 'OpenGL 4.5' env SDL_VIDEO_DRIVER=x11 LIBGL_ALWAYS_SOFTWARE=1 MESA_GL_VERSION_OVERRIDE=3.3 "$brickyard" foreign.brs

echo "One burst of input places three bricks, each where the view was then, and deletes the last."
start foreign.brs
seen=0
expect 'Warning: .*missing owner'
xdotool "${look_down[@]}" click 1 "${quarter_turn[@]}" key r click 1 "${quarter_turn[@]}" key 3 click 1 click 3
expect '^edited: 5 bricks'
expect '^edited: 4 bricks'

echo "Undo and redo."
xdotool key ctrl+z
expect '^undone: 5 bricks'
xdotool key ctrl+y
expect '^redone: 4 bricks'
xdotool "${quarter_turn[@]}" click 1 key ctrl+z
expect '^undone: 4 bricks'

echo "The painter, with a colour and a material from the palette."
xdotool "${quarter_turn[@]}" key e
expect '^pointer: free'
xdotool mousemove 222 104 click 1 mousemove 217 158 click 1 key Escape
expect '^pointer: captured'
xdotool key 9 click 1
expect '^edited: 4 bricks'

echo "Walking backward, as far as the wall."
xdotool keydown s
expect '^stopped at -19[01] '
xdotool keyup s

echo "Saving goes to the player's own folder, and the menu quits."
xdotool key ctrl+s
expect "^saved to .*/worlds/foreign.brdb"
xdotool key Escape
expect '^screen: menu'
xdotool key Up Return
ends_with 0
cmp foreign.brs original.brs || fail "the foreign file was changed"
has_bricks "$saved" "$painted"$'\n'"$turned"

echo "The save opens again with its bricks in place, and SIGTERM saves into it."
start "$saved"
seen=0
expect '^the whole world is drawn'
xdotool "${look_down[@]}" key F12
expect '^screenshot saved'
xdotool click 3
expect '^edited: 3 bricks'
kill -TERM "$game"
ends_with 0
has_bricks "$saved" "$turned"
[ "$(ls "$(dirname "$saved")")" = foreign.brdb ] || fail "it did not save in place"
[ "$(stat -c %s "$XDG_DATA_HOME"/brickyard/screenshots/*.png)" -gt 20000 ] || fail "the screenshot is blank"

echo "Losing the display loses no work."
start "$saved"
xdotool "${look_down[@]}" "${quarter_turn[@]}" click 3
expect '^edited: 2 bricks'
xdotool getwindowfocus windowkill
ends_with 1
has_bricks "$saved" ""

echo "With no file there is a starter world. A last save that fails is reported."
export XDG_DATA_HOME=$scratch/work/junk.brs
start
grep -Eq '^joined: [0-9]{4,} bricks' "$log" || fail "there is no village: $(<"$log")"
xdotool "${look_down[@]}" click 1
expect '^edited'
kill -HUP "$game"
ends_with 1
holds "$(<"$log")" 'not saved' junk.brs
