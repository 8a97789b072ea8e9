#!/usr/bin/env bash
# A real server's recording replays to the same state, with nothing but that one file.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/e2e/daemon.sh
source "$root/tests/e2e/daemon.sh"
need_brs_js

make_save town.brs 200
mkdir -p "$data/scripts" "$data/plugins/adder" "$data/modes/own"
echo 'every(0.05, function() bricks.add{at = {math.random(99) * 40, 9000, 6}} end)' >"$data/scripts/rain.lua"
echo '{"mode": 1, "name": "Own"}' >"$data/modes/own/mode.json"
echo 'bricks.add{at = {0, -9000, 6}}' >"$data/modes/own/rules.lua"
echo '{"roles": [{"name": "Guest", "permissions": []}], "defaultRole": {"name": "Default", "permissions": []}}' >roles.json
echo '{"name": "adder"}' >"$data/plugins/adder/doc.json"
cat >"$data/plugins/adder/omegga_plugin" <<'END'
#!/bin/sh
echo '{"method": "exec", "params": "lua print(\"plugged\", bricks.add{at = {0, 7000, 6}})"}'
END
chmod +x "$data/plugins/adder/omegga_plugin"

# host RECORDING: its console is descriptor 3.
host() {
    rm -f console "$data/Logs/server.log"
    mkfifo console
    "$server" "${loopback[@]}" --world town.brs --record "$1" <console >/dev/null &
    pid=$!
    exec 3>console
    logged listening
}

host first.rec
logged 'console: plugged'
printf '%s\n' 'script add rain' 'mode use own' "import $PWD/roles.json" 'role show Guest' \
    'lua entities.add({at = {500, 8000, 300}}) bots.add({0, 8000, 10}, {goal = {900, 8000, 0}})' 'Bricks.Save copy' >&3
logged 'bricks are saved as'
echo 'every(0.05, function() print("changed") entities.add({at = {math.random(99), 8000, 90}}) end)' >"$data/scripts/rain.lua"
echo 'Bricks.Load copy 0 0 4000' >&3
logged 'rain: changed'
logged 'bricks were loaded'
{ kill -KILL "$pid" && wait "$pid"; } 2>/dev/null || true

host second.rec
logged 'recovered from its journal'
echo 'script add rain' >&3
logged 'rain: changed'
echo stop >&3
wait "$pid"
pid=
[[ $(<"$data/Logs/server.log") =~ after\ ([0-9]+)\ ticks,\ with\ the\ state_hash\ ([0-9a-f]{16}) ]] || fail "no hash was logged"
ticks=${BASH_REMATCH[1]} hash=${BASH_REMATCH[2]}
[ "$(stat -c %a second.rec)" = 600 ] || fail "others can read the recording"
run 1 "$server" "${loopback[@]}" --world town.brs --record second.rec
holds "$err" second.rec

rm -r "$data" town.brs roles.json
mkdir tmp
export TMPDIR=$PWD/tmp
run 0 "$brickyard" run --replay second.rec --json --save end.brdb
holds "$out" "\"ticks\": $ticks" "\"state_hash\": \"$hash\"" '"confirmed": true'
run 0 "$brickyard" run first.rec --replay
holds "$out" plugged 'Playing Own' 'rain: changed' 'breaks off'
[[ $out != *'no role'* ]] || fail "the import was lost: $out"
run 0 "$brickyard" run first.rec --replay --ticks 2
holds "$out" 'Replayed 2 ticks'
[[ -z $(ls tmp) && ! -e $data ]] || fail "a replay left files behind"

# Its last bytes are the hash.
head -c -1 second.rec >wrong.rec
[ "$(tail -c 1 second.rec | od -An -tx1)" = ' 00' ] && printf '\1' >>wrong.rec || printf '\0' >>wrong.rec
refused 1 "wrong.rec: tick $ticks: the state_hash is $hash, and was" "$brickyard" run wrong.rec --replay --json
{ printf 'BYRC\2' && tail -c +6 second.rec; } >newer.rec
refused 1 'newer.rec: format version 2: a newer' "$brickyard" run newer.rec --replay
head -c 100 second.rec >short.rec
refused 1 'short.rec: the recording ends too soon' "$brickyard" run short.rec --replay
refused 1 'end.brdb: it is no recording' "$brickyard" run end.brdb --replay
refused 2 'does not go with' "$brickyard" run second.rec --replay --seed 1
