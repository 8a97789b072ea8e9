#!/usr/bin/env bash
# A newcomer takes the tutorial that the main menu offers, and finishes it by real key and mouse events alone.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"

# Waits anywhere after the mark, since a step may be noticed before or after what completes it is logged.
asked() {
    local after=$seen
    seen=$mark
    expect "^asked: $1"
    mark=$seen
    ((seen > after)) || seen=$after
}

# Waits until the latest news of the player is that they stand.
halts() {
    expect '^stopped at'
    while sleep 0.1 && tail -n "+$((seen + 1))" "$log" | grep -q '^moving from'; do
        expect '^stopped at'
    done
    read -r _ _ "eye[0]" "eye[1]" "eye[2]" < <(sed -n "${seen}p" "$log")
    eye[2]=$((eye[2] + 43))
}

# walk_to X Y: looks that way and steps on, until it is near. A slow machine takes uneven steps.
walk_to() {
    local seconds
    while seconds=$(awk -v x=$(($1 - eye[0])) -v y=$(($2 - eye[1])) \
        'BEGIN { d = sqrt(x * x + y * y); if (d < 16) exit 1; printf "%.2f", d / 150 }'); do
        look "$1" "$2" "${eye[2]}"
        xdotool keydown w sleep "$seconds" keyup w
        halts
    done
}

# put X Y Z [SLOT]
put() {
    [ -z "${4:-}" ] || xdotool key "$4"
    look "$1" "$2" "$3"
    xdotool click 1
    expect '^edited'
}

launch
expect '^screen: main menu'
picture 0-menu
xdotool key Return
expect '^world: Tutorial'
mark=$seen
expect '^pointer: captured'
asked 'Walk into'
eye=(-20 0 47)
look_down
look 200 0 40
picture 1-moving

echo "Walking, jumping and flying."
walk_to 190 0
asked 'Jump onto'
look 2000 0 "${eye[2]}" # they may have overshot the ring, and turned back
xdotool keydown w keydown space
asked 'Start flying'
xdotool keyup space
picture 1-tower
xdotool key f keydown space
asked 'Fly on'
xdotool keyup space keyup w key f
until ((eye[2] < 50 && eye[0] > 440)); do
    xdotool keydown w sleep 0.4 keyup w
    halts
done
walk_to 660 0
asked 'Take a brick'

echo "Placing, removing and undoing."
put 660 120 4 1
put 720 120 4
put 690 170 4
asked 'Aim at one'
look 660 120 12
picture 2-placing
xdotool click 3
asked 'Undo that'
xdotool key ctrl+z
asked 'Follow the road'

echo "Resizing."
walk_to 920 0
asked 'Open the tools, and take the resizer'
take placer resizer
asked 'Hold the button'
look 960 110 16
xdotool mousedown 1
look 960 110 50
expect '^dragged to'
picture 3-resizing
xdotool mouseup 1
asked 'Follow the road'

echo "Painting."
walk_to 1180 0
asked 'Take the painter'
xdotool key 9
asked 'Paint a white post'
put 1190 110 30
asked 'Choose another colour'
opens e colours
press -163 -52
xdotool key Escape
resumes
look 1220 110 30
picture 4-painting
put 1220 110 30
asked 'Follow the road'

echo "Copying."
walk_to 1440 0
asked 'Open the tools, and take the selector'
take painter selector
asked 'Click the plant'
look 1450 100 10

xdotool click 1

xdotool key ctrl+c
expect '^copied'
xdotool key ctrl+v
expect '^in hand'
look 1500 100 4
picture 5-copying
put 1500 100 4
asked 'Follow the road'

echo "Wiring a door."
walk_to 1700 0
asked 'Open the tools, and take the connector'
take placer connector
asked 'Click the switch'
look 1690 90 24
xdotool click 1
expect '^wire from Switch'
look 1760 130 34
picture 6-wiring
xdotool click 1
expect '^wired to'
look 1690 90 24
xdotool key e
asked 'Follow the road'
look 1740 130 34
picture 6-open

echo "A car."
walk_to 1900 0
asked 'Take the chassis'
walk_to 2020 -80
put 2020 0 0 2
asked 'Take the wheel joint'
for side in -1 1; do
    ((side < 0)) || { walk_to 1930 -60 && walk_to 1930 80 && walk_to 2020 80; }
    for x in 1985 2055; do
        put $x $((20 * side)) 14 5
        put $x $((22 * side)) 13 6
    done
done
asked 'Take the engine'
put 1990 0 20 8
asked 'Take the seat'
xdotool key 7
look 2020 0 20
picture 7-car
put 2020 0 20
asked 'Aim at the seat'
xdotool key e
asked 'Drive through'
picture 8-driving
xdotool keydown w
expect '^chat: Well done! Station complete: Driving'
xdotool keyup w keydown space
expect '^stopped at'
xdotool keyup space
picture 9-finished
[ "$(grep -c '^chat: Well done' "$log")" = 8 ] || fail "not each station was noticed: $(<"$log")"
grep -q '^microphone: open' "$log" && fail "the microphone was opened"
kill "$game"
ends_with 0
