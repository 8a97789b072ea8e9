#!/usr/bin/env bash
# A remote player builds a two-storey house of parts and walks into it, by real key and mouse events alone. Another sees
# the same house, and files of every kind hold it.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"
# shellcheck source=tests/e2e/daemon.sh
source "$root/tests/e2e/daemon.sh"
trap '[ -z "$game" ] || kill -KILL $game || true; leave' EXIT

has_walked=

# join NAME: and fly.
join() {
    name=$1
    XDG_DATA_HOME=$scratch/$name XDG_CACHE_HOME=$scratch/$name launch_as "$name" join "$address"
    expect '^pointer: captured'
    xdotool key f keydown space
    expect '^moving from'
    xdotool keyup space
    expect '^stopped at'
    look_down
}

# go X Y Z [flying|foot]. The view and the gait are then those that the server last heard of.
go() {
    local gait
    echo "tp $name $1 $2 $3" >"$scratch/console"
    expect '^teleported'
    read -r 'turned[0]' 'turned[1]' gait < <(awk -v line="$seen" \
        'NR == line { printf "%.0f %.0f %s\n", $3 / 0.0025, -$4 / 0.0025, $NF }' "$log")
    eye=("$1" "$2" $(($3 + 43)))
    [ "$gait" = "${4:-flying}" ] || xdotool key f
}

choose() {
    opens b catalog
    xdotool type "$1"
    picture "catalog-$1"
    xdotool key Return
    resumes
}

# click_at X Y Z LINE [PICTURE]
click_at() {
    look "$1" "$2" "$3"
    [ -z "${5:-}" ] || picture "$5"
    xdotool click 1
    expect "$4"
}

# walls Z PARTS_BEFORE: around the floor at that height.
walls() {
    choose wall
    xdotool key j
    click_at 1002 -78 "$1" "^point 1: 1000 -80 $1"
    click_at 1200 -80 "$1" "^edited: $(($2 + 1)) "
    click_at 1200 80 "$1" "^edited: $(($2 + 2)) "
    click_at 1000 80 "$1" "^edited: $(($2 + 3)) " "walls-$1"
    click_at 1000 -80 "$1" "^edited: $(($2 + 4)) "
    xdotool key j
}

# walk_from X Y: toward +X.
walk_from() {
    has_walked=yes
    go "$1" "$2" 0 foot
    look 2000 "$2" 43
    xdotool keydown w
}

# stops_at X Y Z, to within two units: the log leaves out the last of a correction.
stops_at() {
    local pattern='^stopped at' at
    for at; do
        pattern+=" ($(seq -s '|' -- $((at - 2)) $((at + 2))))"
    done
    expect "${pattern//|0|/|-?0|}\$"
}

# photograph FILE: of the house, or of where it will be.
photograph() {
    go 800 -230 90
    [ -z "$has_walked" ] || go 800 -230 90 # she fell until she flew
    has_walked=
    look 1100 0 90
    xdotool key F12
    expect 'creenshot'
    mv "$scratch/$name"/brickyard/screenshots/*.png "$1"
}

# looks_like FILE: in all but a twentieth of the picture's middle.
looks_like() {
    photograph now.png
    (($(node "$root/tests/e2e/differing_share.js" now.png "$1") < 5))
}

mkfifo "$scratch/console"
"$server" "${loopback[@]}" --world House.brdb <>"$scratch/console" >/dev/null &
pid=$!
logged listening
address=$(grep -Eo -m 1 '127\.0\.0\.1:[0-9]+' "$data/Logs/server.log")
join Ada
photograph bare.png

echo "A floor in two clicks, walls point by point, and stairs."
go 960 0 260
choose floor
click_at 1000 -80 0 '^point 1: 1000 -80 0'
click_at 1200 80 0 '^edited: 1 brick' floor
walls 4 1
choose stairs
click_at 1040 60 4 '^point 1: 1040 60 4'
click_at 1160 60 4 '^edited: 6 ' stairs

echo "A second storey, with a hole for the stairs, and a roof."
choose floor
click_at 1000 -79 76 '^point 1: 1000 -80 76'
click_at 1200 80 76 '^edited: 7 '
choose hole
xdotool key --repeat 35 Right key --repeat 2 Next
click_at 1105 60 80 '^edited: 7 ' hole
walls 80 7
choose 'gable roof'
click_at 1000 -79 152 '^point 1: 1000 -80 152'
click_at 1200 80 152 '^edited: 12 ' roof

echo "A door and windows."
go 840 -160 40
choose door
click_at 997 0 30 '^edited: 12 ' door
choose window
click_at 997 -50 45 '^edited: 12 '
click_at 997 0 120 '^edited: 12 '
click_at 1050 -83 120 '^edited: 12 '
choose 'shuttered window'
opens e colours
picture surfaces
xdotool key Escape
resumes
click_at 1050 -83 45 '^edited: 12 ' shutters

echo "The wall stops her, and so does the door until she opens it."
walk_from 940 40
stops_at 988 40 0
xdotool keyup w
walk_from 940 0
stops_at 992 0 4
xdotool keyup w key e
expect '^worked: Open'
xdotool keydown w
stops_at 1188 0 4
xdotool keyup w
eye=(1188 0 47)
look 1000 30 40
picture inside

echo "The stairs lead up through the hole."
walk_from 1020 60
stops_at 1188 60 80
xdotool keyup w

echo "Another player sees the same house."
photograph house.png
picture house
! looks_like bare.png || fail "the house does not show"
photograph house.png
kill -TERM "$game"
ends_with 0
join Bob
eventually looks_like house.png

echo "It survives .brdb, .brz and JSON."
echo stop >"$scratch/console"
wait "$pid"
pid=
hash_of() { "$brickyard" info --json "$1" | grep content_hash; }
run 0 "$brickyard" convert House.brdb House.brz
run 0 "$brickyard" convert House.brz House.json
run 0 "$brickyard" convert House.json Again.brdb
for file in House.brz House.json Again.brdb; do
    [ "$(hash_of $file)" = "$(hash_of House.brdb)" ] || fail "$file is not the house that was built"
done
holds "$(<House.json)" '"filling": "door"' '"bOpen1": true' '"start_mitre"' '"part": "roof"' '"part": "stairs"'
[ "$(grep -o '"filling": "glass"' House.json | wc -l)" = 3 ] || fail "it lacks windows: $(<House.json)"
