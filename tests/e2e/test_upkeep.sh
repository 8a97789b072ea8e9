#!/usr/bin/env bash
# check, repair, diff, and restoring and pruning revisions.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
need_brs_js
command -v sqlite3 >/dev/null || skip "sqlite3 is not installed"

make_save first.brs 300
"$brickyard" convert first.brs town.brdb
run 0 "$brickyard" diff first.brs town.brdb
[ -z "$out" ] || fail "a copy differs: $out"
printf '%s\n' 'lua bricks.add{at = {0, 9000, 6}}' stop | "$brickyard-server" --world town.brdb --port 0 --bind 127.0.0.1 --data server >/dev/null
run 1 "$brickyard" diff town.brdb --from 1
[[ $out =~ \ 1\ +0\ +0\ +bricks ]] || fail "$out"
refused 2 'second file' "$brickyard" diff town.brdb

refused 1 'no revision 9' "$brickyard" revisions town.brdb --restore 9
refused 1 'has it open' flock town.brdb "$brickyard" revisions town.brdb --prune 1
run 0 "$brickyard" revisions town.brdb --restore 1
holds "$out" 'Restored revision 1'
run 0 "$brickyard" diff first.brs town.brdb
run 0 "$brickyard" revisions town.brdb --prune 2
[ "$(wc -l <<<"$out")" = 3 ] || fail "two revisions should be left: $out"
run 1 "$brickyard" diff town.brdb --from "$(awk 'NR == 2 { print $1 }' <<<"$out")" --json
holds "$out" '"removed": 1'
run 0 "$brickyard" check town.brdb
refused 2 'replaces no file' "$brickyard" repair first.brs town.brdb

head -c $(($(stat -c %s first.brs) * 3 / 4)) first.brs >cut.brs
run 1 "$brickyard" check cut.brs
holds "$out" 'of its 300 bricks'
run 0 "$brickyard" repair cut.brs uncut.brz --json
[[ $out =~ \"bricks\":\ [12][0-9][0-9], ]] || fail "most bricks should be saved: $out"

cp town.brdb torn.brdb
read -r page size < <(sqlite3 -separator ' ' torn.brdb "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'blobs_size_hash'")
dd if=/dev/zero of=torn.brdb bs="$size" seek=$((page - 1)) count=1 conv=notrunc status=none
run 1 "$brickyard" check torn.brdb
holds "$out" 'damaged: the database'
run 0 "$brickyard" repair torn.brdb whole.brdb
run 0 "$brickyard" diff town.brdb whole.brdb

need_corpus
for save in "$corpus"/*.brdb "$corpus"/*.brz; do
    run 0 "$brickyard" check "$save"
done
install -m 644 "$corpus/world-parkour.brdb" hurt.brdb
refused 1 'another program' "$brickyard" revisions hurt.brdb --prune 1

# The largest chunk of the main grid, in every revision.
main_chunks="SELECT c.folder_id FROM folders c JOIN folders g ON g.folder_id = c.parent_id WHERE c.name = 'Chunks' AND g.name = '1'"
chunk=$(sqlite3 hurt.brdb "SELECT name FROM files JOIN blobs ON blob_id = content_id WHERE deleted_at IS NULL
    AND parent_id IN ($main_chunks) ORDER BY size_uncompressed DESC LIMIT 1")
sqlite3 hurt.brdb "UPDATE blobs SET content = zeroblob(length(content))
    WHERE blob_id IN (SELECT content_id FROM files WHERE name = '$chunk' AND parent_id IN ($main_chunks))"
before=$(sha256sum hurt.brdb)
run 1 "$brickyard" check hurt.brdb
holds "$out" "damaged: World/0/Bricks/Grids/1/Chunks/$chunk"
run 0 "$brickyard" repair hurt.brdb mended.brdb
[[ $out =~ lost\ with\ their\ chunks:\ ([0-9]+) ]] || fail "$out"
lost=${BASH_REMATCH[1]}
[ "$(sha256sum hurt.brdb)" = "$before" ] || fail "the damaged file was changed"
run 0 "$brickyard" check mended.brdb
run 1 "$brickyard" diff "$corpus/world-parkour.brdb" mended.brdb
read -r added removed < <(awk '$4 == "bricks" { added += $1; removed += $2 } END { print added, removed }' <<<"$out")
[ "$added $removed" = "0 $lost" ] || fail "the chunk had $lost bricks, but: $out"
echo "$chunk had $lost bricks; all others were saved"
