#!/usr/bin/env bash
# Plays the real game on a display of its own, by real key and mouse events, and reads what it saved.
# shellcheck source=tests/e2e/window.sh
source "$(dirname "$0")/window.sh"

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
xdotool mousemove 173 103 click 1 mousemove 160 173 click 1 key Escape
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
launch
expect '^screen: main menu'
xdotool key Down Return # past the tutorial
expect '^pointer: captured'
grep -Eq '^joined: [0-9]{4,} bricks' "$log" || fail "there is no village: $(<"$log")"
xdotool "${look_down[@]}" click 1
expect '^edited'
kill -HUP "$game"
ends_with 1
holds "$(<"$log")" 'not saved' junk.brs
