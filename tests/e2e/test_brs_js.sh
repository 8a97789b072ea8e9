#!/usr/bin/env bash
# brs-js finds the same bricks and components in a .brs of ours as in the real save that it was made from.
# shellcheck source=tests/e2e/common.sh
. "$(dirname "$0")/common.sh"
need_corpus
need_brs_js

pairs=()
for file in "$corpus"/v10-*.brs "$corpus"/v09-*.brs "$corpus"/v08-{lighthouse-lights,two-bricks}.brs \
    "$corpus"/v04-{city-converted,one-brick}.brs; do
    run 0 "$brickyard" convert "$file" "$(basename "$file")"
    pairs+=("$file" "$(basename "$file")")
done

# Also by way of the newer format, where components have other names and fields.
run 0 "$brickyard" convert "$corpus/v10-royale-map.brs" between.brz
run 0 "$brickyard" convert between.brz back.brs
node "$root/tests/e2e/compare_brs.js" "${pairs[@]}" "$corpus/v10-royale-map.brs" back.brs

run 0 "$brickyard" convert "$corpus/prefab-car.brz" car.brs
holds "$err" '.brs drops ' ' wires' ' components of newer types'
node -e 'assert(require("brs-js").read(fs.readFileSync("car.brs")).bricks.length >= 1254)' ||
    fail "brs-js does not find the car's body"
