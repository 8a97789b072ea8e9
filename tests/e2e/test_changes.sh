#!/usr/bin/env bash
# What `convert` does to a world on its way, and what the programs say of themselves.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
need_brs_js

make_save made.brs 300
bounds() {
    "$brickyard" info --json "$1" | node -p 'i = JSON.parse(fs.readFileSync(0)); [...i.position_min, ...i.position_max].join(" ")'
}
read -r x0 y0 z0 x1 y1 z1 < <(bounds made.brs)
run 0 "$brickyard" convert made.brs moved.brz --mirror X --turn 90 --move '10, -20, 4'
[ "$(bounds moved.brz)" = "$((10 - y1)) $((-x1 - 20)) $((z0 + 4)) $((10 - y0)) $((-x0 - 20)) $((z1 + 4))" ] ||
    fail "it went to $(bounds moved.brz)"

id=01234567-89ab-cdef-0123-456789abcdef
run 0 "$brickyard" convert made.brs ada.brz --owner "$id:Ada"
holds "$err" 'given to Ada: 300'
run 0 "$brickyard" convert ada.brz none.brz --owner me --former-owner public
run 0 "$brickyard" diff ada.brz none.brz
run 0 "$brickyard" convert ada.brz public.brz --owner public --former-owner ADA
holds "$err" ': 300'

refused 1 "no owner 'Bob'" "$brickyard" convert ada.brz no.brz --owner Bob
refused 1 'made.brs: .*(limit|units|outside)' "$brickyard" convert made.brs no.brz --move 16777216,16777216,16777216
refused 2 'x, y or z' "$brickyard" convert made.brs no.brz --mirror w
refused 2 'given twice' "$brickyard" convert made.brs no.brz --mirror x --mirror y
run 0 "$brickyard" convert made.brs far.brz --move 0,-600000,0
holds "$err" 'where nobody can go'
refused 2 'multiple of 90' "$brickyard" convert made.brs no.brz --turn 45
refused 2 'X,Y,Z' "$brickyard" convert made.brs no.brz --move 1,2
refused 2 'goes with' "$brickyard" convert made.brs no.brz --former-owner me

"$brickyard" convert made.brs open.brdb
refused 1 'is not replaced' flock open.brdb "$brickyard" convert made.brs open.brdb
mkdir open.brdb-edits
refused 1 'is not replaced' "$brickyard" run made.brs --ticks 1 --save open.brdb
run 0 "$brickyard" check open.brdb
holds "$err" 'its journal may have later edits'

# shellcheck source=/dev/null
source <("$brickyard" --describe bash)
offered() {
    COMP_WORDS=(brickyard "$@") COMP_CWORD=$#
    _brickyard
    echo "${COMPREPLY[*]}"
}
[ "$(offered re)" = 'render repair revisions' ] || fail "$(offered re)"
[ "$(offered convert a b --m)" = '--mirror --move --merge' ] || fail "$(offered convert a b --m)"
[ -z "$(offered convert c)" ] || fail "a file's name was taken for a command"
holds "$("$brickyard" --describe man)" '.SS brickyard convert IN OUT' 'former\-owner'
refused 2 'man, bash' "$brickyard" --describe csh

need_corpus
for save in prefab-car.brz prefab-elevator.brz; do
    run 0 "$brickyard" convert "$corpus/$save" image.brz --mirror y
    run 1 "$brickyard" diff "$corpus/$save" image.brz
    run 0 "$brickyard" convert image.brz back.brz --mirror y
    [ "$(bounds back.brz)" = "$(bounds "$corpus/$save")" ] || fail "$save did not come back"
    run 0 "$brickyard" check back.brz
    [ -z "$err" ] || fail "$save lost a wire or a joint: $err"
done
run 0 "$brickyard" convert "$corpus/prefab-car.brz" whole.brz --area -99999,-99999,99999,99999
for car in "$corpus/prefab-car.brz" whole.brz; do
    "$brickyard" run "$car" --ticks 0 --save placed.brz >/dev/null
    holds "$("$brickyard" info placed.brz --json)" '"main_grid_bricks": 0,'
done
run 0 "$brickyard" convert "$corpus/prefab-car.brz" frozen.brz --freeze
run 0 "$brickyard" convert frozen.brz again.brz --freeze
holds "$err" 'frozen: 0'
run 0 "$brickyard" convert "$corpus/v04-castle-144k.brs" castle.brz --merge
[[ $err =~ merged\ ([0-9]+)\ bricks\ into\ ([0-9]+) && ${BASH_REMATCH[2]} -lt ${BASH_REMATCH[1]} ]] || fail "$err"
