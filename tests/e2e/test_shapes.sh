#!/usr/bin/env bash
# `brickyard shapes` lists one table in every form, and draws it with no display.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
unset DISPLAY WAYLAND_DISPLAY

run 0 "$brickyard" shapes
holds "$out" PB_DefaultBrick '5 5 2 or more, in steps of 5 5 2' 'Pine tree'
listed=$(($(wc -l <<<"$out") - 1))

run 0 "$brickyard" shapes --json -o sheet.png
holds "$out" '"asset": "B_Pine_Tree"' '"resizable": false' '"step": null'
[ "$(grep -c '"asset"' <<<"$out")" = "$listed" ] || fail "the JSON and the table differ in length"
# Without its pictures the sheet takes about 400 kB.
[ "$(stat -c %s sheet.png)" -gt 700000 ] || fail "the sheet has no pictures on it"
