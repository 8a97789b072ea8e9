#!/usr/bin/env bash
# Real saves hold what an independent reader found in them, and every brick has a model.
# shellcheck source=tests/e2e/common.sh
. "$(dirname "$0")/common.sh"
need_corpus

for file in "$corpus"/*.br[sz] "$corpus"/*.brdb; do
    run 0 "$brickyard" info "$file" --json
    [ -z "$err" ] || fail "$err"
    echo "$out" >"$(basename "$file")"
done
node "$root/tests/e2e/check_corpus.js" "$corpus/expected.json"
