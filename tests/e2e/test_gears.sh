#!/usr/bin/env bash
# A player builds a motor and two meshing gears, and inspects them, by real key and mouse events alone.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"

enter_new_world Works 1000 0 2

echo "A motor and a bearing, and a gear on each."
place motor 1035 -15 0 1
place bearing 1035 15 0 2
place 'gear, 16' 1035 -15 2 3
place 'gear, 32' 1035 15 2 4
xdotool key 0
look 1035 -3 6
picture teeth

echo "The inspector has the large one at half the motor's speed."
look 1030 -15 6
xdotool key F7
expect '^inspected: 2 : 1, 30 rpm'
picture inspected
