#!/usr/bin/env bash
# Files open under any name and from anywhere, and their text never steers the terminal.
# shellcheck source=tests/e2e/common.sh
. "$(dirname "$0")/common.sh"
need_brs_js

make_save house.brs
wanted=$(content_hash house.brs)
mkdir 'Mes créations #1?' locked
for format in brs brz brdb; do
    run 0 "$brickyard" convert house.brs "BUILD.${format^^}"
    run 0 "$brickyard" convert house.brs "Mes créations #1?/château 100%.$format"
    for name in wrong.brz no-extension -dashed.txt "locked/house.$format"; do
        cp -- "BUILD.${format^^}" "$name"
    done
    for name in "BUILD.${format^^}" "Mes créations #1?/château 100%.$format" wrong.brz no-extension -dashed.txt; do
        run 0 "$brickyard" info --json -- "$name"
        holds "$out" "\"format\": \"$format\"" "$wanted"
    done
done

# Root may write anywhere, unless it gives that power up.
chmod -R a-w locked
unprivileged=()
[ "$(id -u)" -ne 0 ] || unprivileged=(setpriv --bounding-set -dac_override --inh-caps -dac_override)
run 0 "${unprivileged[@]}" true
run 1 "${unprivileged[@]}" touch locked/proof
for format in brs brz brdb; do
    run 0 "${unprivileged[@]}" "$brickyard" info --json "locked/house.$format"
    holds "$out" "$wanted"
    refused 1 "locked/new.$format: .*Permission denied" \
        "${unprivileged[@]}" "$brickyard" convert house.brs "locked/new.$format"
done
run 0 "${unprivileged[@]}" "$brickyard" revisions locked/house.brdb --json
holds "$out" '"id": ' '"created_at": ' '"description": '

for name in house.brs BUILD.BRS BUILD.BRZ BUILD.BRDB; do
    run 0 "$brickyard" info $name
    holds "$out" 'Maisonnette à 東京 ?[2J' 'PB_Odd?]0;title?' ' 499  PB_DefaultBrick'
    run 0 "$brickyard" info $name --json
    holds "$out" 'Maisonnette \u00E0 \u6771\u4EAC \u001B[2J\u009B\"' '"stand_ins": 1,'
done
refused 1 'no\?\[31m\?file' "$brickyard" info $'no\033[31m\nfile'

run 0 "$brickyard" convert house.brs house.glb
holds "$err" '.glb drops the studs, owner and collision of 500 bricks'
[ "$(head -c 4 house.glb)" = glTF ] || fail "house.glb is no glTF"

# A save of version 1 with no bricks: headers of 32 and 12 zero bytes, and an empty section.
{
    printf 'BRS\1\0'
    for size in '\x20' '\x0c' '\x00'; do
        printf '%b' "$size"
        head -c $((7 + 0${size#\\})) /dev/zero
    done
} >nothing.brs
run 0 "$brickyard" convert nothing.brs still-nothing.brs
run 0 "$brickyard" info still-nothing.brs --json
holds "$out" '"bricks": 0,' '"position_min": null,'
run 0 node -e 'require("brs-js").read(fs.readFileSync("still-nothing.brs"))'

run 0 "$brickyard" bench load --world house.brs --json
holds "$out" '"bricks": 500,' '"vs_brs_js": ' '"memory_ratio": '
