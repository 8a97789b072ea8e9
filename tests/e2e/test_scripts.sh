#!/usr/bin/env bash
# `new` and `run --script`, from a shell.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"

run 0 "$brickyard" new empty.brdb
refused 1 'there already' "$brickyard" new empty.brdb --game royale
run 2 "$brickyard" new other.brdb --game chess

printf '\xef\xbb\xbffor i = 1, 5000 do\r\n  assert(bricks.add{at = {i * 20, 0, 6}})\r\nend\r\n\r\nwait(0.5) print(bricks.count(), now())\r\n' >Tower.LUA
run 0 "$brickyard" run empty.brdb --script Tower.LUA --save tower.brdb --json
holds "$out" '"5000 0.5"'
run 0 "$brickyard" info tower.brdb --json
holds "$out" '"bricks": 5000'

echo "A script that runs away, or fails later, gives its line and status 1, and nothing is saved."
printf -- '-- one\nwhile true do pcall(function() while true do end end) end\n' >spin.lua
printf 'after(0.2, function()\nerror("late")\nend)\n' >late.lua
refused 1 'spin.lua:2: it has used up its budget' "$brickyard" run empty.brdb --script spin.lua --save no.brdb
refused 1 'late.lua:2: late' "$brickyard" run empty.brdb --script late.lua --save no.brdb --trace no.vcd
refused 1 'absent.lua' "$brickyard" run empty.brdb --script absent.lua

echo "A game's mode and script travel in its file, and the script can be left off."
run 0 "$brickyard" new dungeon.brdb --game Dungeon
run 0 "$brickyard" convert dungeon.brdb dungeon.brz
printf 'print(game.setting("name"))\n' >name.lua
run 0 "$brickyard" run dungeon.brz --script name.lua --no-scripts
holds "$out" 'Dungeon'
