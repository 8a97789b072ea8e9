#!/usr/bin/env bash
# A bad file gets one line that names it and the cause, and status 1. Nothing is left behind or harmed.
# shellcheck source=tests/e2e/common.sh
. "$(dirname "$0")/common.sh"
need_brs_js

# bad FILE CAUSE
bad() {
    refused 1 "^brickyard: $1: .*($2)" "$brickyard" info "$1" --json
    refused 1 "^brickyard: $1: .*($2)" "$brickyard" convert "$1" out.brdb
}

# overwrite FILE OFFSET BYTES
overwrite() {
    printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

make_save original.brs 20000
for format in brs brz brdb; do
    run 0 "$brickyard" convert original.brs good.$format
done

: >empty.brs
echo 'Dear diary, today I built a castle.' >diary.brz
mkdir folder.brdb
mkfifo pipe.brs
bad missing.brs 'No such file'
bad empty.brs empty
bad diary.brz 'not a .*save'
bad folder.brdb folder
bad pipe.brs 'not a regular file'

for format in brs brz brdb; do
    size=$(stat -c %s good.$format)
    for kept in 20 $((size / 2)) $((size - 5)); do
        head -c $kept good.$format >cut.$format
        bad cut.$format 'truncated|cut short|corrupt|damaged'
    done
    cp good.$format scratched.$format
    for eighth in 3 4 5 6; do
        overwrite scratched.$format $((size * eighth / 8)) 'a deep scratch'
    done
    bad scratched.$format 'corrupt|damaged'
done

cp good.brs oversized.brs
overwrite oversized.brs 9 '\xff\xff\xff\x7f'
bad oversized.brs 'too large'
cp good.brs huge.brs
truncate -s 64G huge.brs
bad huge.brs 'too large'
cp good.brs future.brs
overwrite future.brs 3 '\x63'
bad future.brs 'version 99'

refused 1 'good.brs: .*brdb' "$brickyard" revisions good.brs
refused 1 'good.brs: .*revision' "$brickyard" info good.brs --revision 2
refused 1 'good.brdb: .*revision 77' "$brickyard" info good.brdb --revision 77
refused 1 'cut.brs: .*truncated' "$brickyard" bench load --world cut.brs

# A disk that fills up leaves the old file as it was.
with_little_room() {
    (ulimit -f 8 && "$brickyard" "$@")
}
for format in brs brz brdb glb; do
    refused 1 "nowhere/out.$format: " "$brickyard" convert good.brs nowhere/out.$format
    echo precious >old.$format
    refused 1 "old.$format: " with_little_room convert good.brs old.$format
    [ "$(cat old.$format)" = precious ] || fail "a failed write harmed old.$format"
done

ln -s good.brs link.brs
refused 2 'is the input' "$brickyard" convert good.brs ./good.brs
refused 2 'is the input' "$brickyard" convert good.brs link.brs
