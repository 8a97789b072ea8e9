#!/usr/bin/env bash
# A remote player wires a switch through a microchip to a brick's colour, by real key and mouse events alone.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"
# shellcheck source=tests/e2e/daemon.sh
source "$root/tests/e2e/daemon.sh"
trap '[ -z "$game" ] || kill -KILL $game || true; leave' EXIT

# click_at X Y Z LINE
click_at() {
    look "$1" "$2" "$3"
    xdotool click 1
    expect "$4"
}

# Whether the brick on the screen has much red, or little.
lamp_is() {
    local red shots=$XDG_DATA_HOME/brickyard/screenshots
    rm -f "$shots"/*.png
    xdotool key F12
    expect 'creenshot'
    read -r red _ < <(node "$root/tests/e2e/centre_pixel.js" "$shots"/*.png)
    if [ "$1" = red ]; then ((red > 150)); else ((red < 100)); fi
}

flip_and_see() {
    look 1045 -25 5
    picture prompt
    xdotool key e
    expect '^worked: Flip the switch'
    look 1040 35 6
    eventually lamp_is "$1"
    picture "lamp-$1"
}

mkfifo "$scratch/console"
"$server" "${loopback[@]}" --world Plate.brdb <>"$scratch/console" >/dev/null &
pid=$!
logged listening
seen=0
: >"$log"
SDL_VIDEO_DRIVER=x11 "$brickyard" join "$(grep -Eo -m 1 '127\.0\.0\.1:[0-9]+' "$data/Logs/server.log")" --name Ada \
    --size "$size" --verbose 2>"$log" &
game=$!
expect '^pointer: captured'
echo 'tp Ada 1000 0 0' >"$scratch/console"
expect '^teleported'
eye=(1000 0 43)
look_down

echo "A brick, a switch and a gate."
xdotool key 3
look 1045 35 0
xdotool click 1
expect '^edited: 1 brick'
place switch 1045 -25 0 2
place 'not logic' 1045 5 0 3

echo "Two clicks make a wire. The second port is found by a few of its letters."
take placer connector
click_at 1045 -25 5 '^wire from Switch: Enabled'
look 1045 2 4
picture wire-in-hand
click_at 1045 2 4 '^wired to Input'
click_at 1045 8 4 '^wire from Output'
look 1045 35 12
opens t ports
xdotool type 'col r'
picture ports
xdotool key Return
expect '^wired to Brick: Color R'
expect '^pointer: captured'
look 1045 8 4
xdotool key p
picture wired

echo "The gate becomes a microchip, and the switch works the brick through it."
take connector selector
click_at 1045 5 4 '^selected: 1 brick'
xdotool key ctrl+m
expect '^edited: 6 bricks'
take selector connector
flip_and_see dark
flip_and_see red

echo "It opens, and still works."
look 1045 5 4
xdotool key e
expect '^edited: 6 bricks'
look 1075 5 10
picture open
flip_and_see dark
echo stop >"$scratch/console"
wait "$pid"
pid=
run 0 "$brickyard" info --json Plate.brdb
holds "$out" '"wires": 4' '"inert_components": {}' MicrochipInput
