#!/usr/bin/env bash
# A player builds a car from the default quickbar and drives it, by real key and mouse events alone. Another, at a
# round trip of 150 ms, sees it stop where it does.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"
# shellcheck source=tests/e2e/daemon.sh
source "$root/tests/e2e/daemon.sh"
relay=
trap 'kill -KILL $game $other_game $relay || true; leave' EXIT

# stand_at Y: beside where the car will be.
stand_at() {
    echo "tp Ada 1100 $1 0" >"$scratch/console"
    expect '^teleported'
    eye=(1100 "$1" 43)
}

# put SLOT X Y Z
put() {
    xdotool key "$1"
    look "$2" "$3" "$4"
    picture "aim-$1"
    xdotool click 1
    expect '^edited'
}

# add_wheels SIDE, which is -1 or 1.
add_wheels() {
    for x in 1065 1135; do
        put 5 $x $((20 * $1)) 14
        put 6 $x $((22 * $1)) 13
    done
}

last_place() {
    grep -E "^$2" "$1" | tail -n 1 | awk '{ print $(NF - 2), $(NF - 1), $NF }'
}

bob_agrees() {
    awk -v ada="$(last_place "$log" 'stopped at')" -v bob="$(last_place "$scratch/bob" 'sees Ada stand at')" 'BEGIN {
        split(ada, a); split(bob, b)
        exit !((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2 <= 3 ^ 2 && (a[1] - 1100) ^ 2 + a[2] ^ 2 > 500 ^ 2)
    }'
}

mkfifo "$scratch/console"
"$server" "${loopback[@]}" --world Plate.brdb <>"$scratch/console" >/dev/null &
pid=$!
logged listening
address=$(grep -Eo -m 1 '127\.0\.0\.1:[0-9]+' "$data/Logs/server.log")
node "$root/tests/e2e/lag.js" "${address#*:}" 150 >"$scratch/port" &
relay=$!
eventually test -s "$scratch/port"
XDG_DATA_HOME=$scratch/bobs SDL_VIDEO_DRIVER=offscreen "$brickyard" join "127.0.0.1:$(<"$scratch/port")" --name Bob \
    --size 400x240 --verbose 2>"$scratch/bob" &
other_game=$!
seen=0
: >"$log"
SDL_VIDEO_DRIVER=x11 "$brickyard" join "$address" --name Ada --size "$size" --verbose 2>"$log" &
game=$!
expect '^pointer: captured'
eventually grep -q '^joined' "$scratch/bob"

echo "A chassis, four wheels, a seat and an engine."
stand_at -80
look_down
put 2 1100 0 0
add_wheels -1
stand_at 80
add_wheels 1
put 8 1070 0 20
put 7 1100 0 20
picture built

echo "She drives off, turns and brakes."
xdotool key e
expect '^sat down'
picture seated
xdotool keydown w
expect '^moving from'
xdotool sleep 2 keydown d sleep 0.5
[ -z "${PICTURES:-}" ] || import -window root "$PICTURES/driving.png"
xdotool keyup d keyup w keydown space
expect '^stopped at'
eventually bob_agrees
xdotool keyup space key f
expect '^got up'
picture parked
echo 'BrickCount Ada' >"$scratch/console"
logged 'Ada: 7 bricks, 5 entities'
