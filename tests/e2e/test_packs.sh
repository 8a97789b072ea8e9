#!/usr/bin/env bash
# A server sends its content pack to whoever joins, once, and a player places its composition. Schematics and packs work from
# the shell too.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"
# shellcheck source=tests/e2e/daemon.sh
source "$root/tests/e2e/daemon.sh"
trap '[ -z "$game" ] || kill -KILL $game || true; leave' EXIT

# visit SOURCE
visit() {
    launch_as Ada join "$address"
    expect "^pack garden: from the $1"
    seen=0
    expect '^pointer: captured'
}

leave_game() {
    kill -TERM "$game"
    ends_with 0
}

mkdir -p "$data/packs/broken"
cp -r "$root/tests/support/garden" "$data/packs/"
echo '{"pack": 1, "name": "broken", "props": [{"name": "a"}]}' >"$data/packs/broken/pack.json"
mkfifo "$scratch/console"
"$server" "${loopback[@]}" --world Garden.brdb <>"$scratch/console" >/dev/null &
pid=$!
logged listening
logged 'broken: pack.json: props[0]'
address=$(grep -Eo -m 1 '127\.0\.0\.1:[0-9]+' "$data/Logs/server.log")

echo "The pack comes from the server, then from the cache, and from the server again if that is damaged."
visit server
opens b catalog
xdotool type beacon
picture catalog-beacon
xdotool key Return
resumes
xdotool mousemove_relative 0 100 click 1
expect '^edited: 1 brick'
picture beacon
leave_game
visit cache
leave_game
for file in "$XDG_CACHE_HOME"/brickyard/packs/*; do echo damage >>"$file"; done
visit server
leave_game
echo stop >"$scratch/console"
wait "$pid"
pid=

echo "Without the pack nothing is lost, and only the picture differs."
run 0 "$brickyard" convert Garden.brdb Garden.json
holds "$(<Garden.json)" '"prop": "garden/obelisk"' '"size_z": 80' Component_PointLight
run 0 "$brickyard" convert Garden.json Garden.brz
[ "$(content_hash Garden.brz)" = "$(content_hash Garden.brdb)" ] || fail "the beacon has changed"
run 0 "$brickyard" render Garden.brz -o without.png --size 160x120
run 0 "$brickyard" render Garden.brz -o with.png --size 160x120 --packs "$data/packs"
! cmp -s with.png without.png || fail "the pack does not show"

echo "An area is cut out as a schematic."
cat >Two.json <<'END'
{"schematic": 1, "items": [{"part": "wall"}, {"part": "prop", "prop": "chair", "position": [900, 0, 0]},
  {"brick": "PB_DefaultBrick", "half_size": [5, 5, 6], "position": [945, 5, 6]}]}
END
run 0 "$brickyard" convert Two.json Area.json --area 800,-100,1000,100
holds "$(<Area.json)" chair PB_DefaultBrick
[[ $(<Area.json) != *wall* ]] || fail "the wall is outside the area"
sed -i 's/"chair"/7/' Two.json
refused 1 'Two.json: items\[1\].prop' "$brickyard" convert Two.json Bad.brz
