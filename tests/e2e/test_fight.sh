#!/usr/bin/env bash
# A player walks into a rifle, and with it defeats a bot that fires back, by real key and mouse events alone.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"

run 0 "$brickyard" convert "$root/tests/e2e/range.json" Range.brdb
start Range.brdb
picture range

xdotool keydown w
expect '^picked up: Assault rifle'
expect '^in hand: AssaultRifle'
expect '^stopped at 11[01] 0 0' # at the counter
xdotool keyup w
eye=(111 0 43)
look 360 0 24
picture armed

echo "Her first shot provokes it, and a burst ends it."
# A bot is safe in its first second.
for _ in $(seq 25); do
    xdotool click 1 sleep 0.4
    ! grep -q '^hit for' "$log" || break
done
expect '^hit for 17'
expect '^hurt: '
picture under-fire
xdotool mousedown 3 mousedown 1
expect ' defeated Sentry .* Assault rifle'
[ -z "${PICTURES:-}" ] || import -window root "$PICTURES/defeated.png"
xdotool mouseup 1 mouseup 3 key r
expect '^reloading: AssaultRifle'
xdotool key n
expect '^in hand: no weapon'
