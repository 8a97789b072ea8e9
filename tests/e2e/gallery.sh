# shellcheck shell=bash
# For tests of the gallery, whose steps are in gallery/. Source it first, instead of common.sh.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
need_brs_js
export BRICKYARD=$brickyard ROOT=$root
make_save world.brs
"$brickyard" render world.brs -o picture.png --size 64x64 --quality low

# api_suite OPTION...: with those for the database.
api_suite() {
    make_save big.brs 300000 # over a MiB
    chmod +x sql
    SQL=$PWD/sql node "$root/tests/e2e/gallery/api.js" "$@"
}
