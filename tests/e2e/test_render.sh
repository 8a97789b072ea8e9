#!/usr/bin/env bash
# `brickyard render` draws a save with no display, and refuses wrong calls before it does any work.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
need_brs_js
unset DISPLAY WAYLAND_DISPLAY

size_of() {
    od -An -tu4 --endian=big -j16 -N8 "$1" | xargs
}

make_save 'my build.brs'
run 0 "$brickyard" render 'my build.brs' -o framed.png --size 161x97
[ "$(size_of framed.png)" = '161 97' ] || fail "the picture is $(size_of framed.png)"
run 0 "$brickyard" render 'my build.brs' -o again.PNG --size 161x97
cmp framed.png again.PNG || fail "two renders of one save differ"
run 0 "$brickyard" render 'my build.brs' -o map.png --size 161x97 --top
run 0 "$brickyard" render 'my build.brs' -o near.png --size 161x97 --camera -100,40.5,60,0,-10
[ "$(cksum framed.png map.png near.png | cut -d' ' -f1 | sort -u | wc -l)" = 3 ] || fail "an option changed nothing"
run 0 "$brickyard" render 'my build.brs' -o dot.png --size 1x1

small=("$brickyard" render 'my build.brs' --size 161x97)
run 0 "${small[@]}" -o wet.png --environment 'Dusk, rain=0.5'
run 0 "${small[@]}" -o low.png --quality low
run 0 "${small[@]}" -o clusters.png --view clusters
run 0 "${small[@]}" -o photo.png --photo --samples 2
run 0 "${small[@]}" -o blurred.png --photo --samples 2 --aperture 10 --focus 20
[ "$(cksum {framed,wet,low,clusters,photo,blurred}.png | cut -d' ' -f1 | sort -u | wc -l)" = 6 ] ||
    fail "an option changed nothing"
run 0 "${small[@]}" -o light.hdr
[ "$(head -c 10 light.hdr)" = '#?RADIANCE' ] || fail "that is no HDR file"

refused 2 'from 0 to 24' "${small[@]}" -o out.png --environment time=25
refused 2 'quality' "${small[@]}" -o out.png --quality best
refused 2 'view' "${small[@]}" -o out.png --view all
refused 2 'samples' "${small[@]}" -o out.png --photo --samples 0
refused 2 'aperture' "${small[@]}" -o out.png --photo --aperture nan
refused 2 'OUT.png' "$brickyard" render 'my build.brs'
refused 2 'must end in .png' "$brickyard" render 'my build.brs' -o 'my build.brs'
refused 2 'size' "$brickyard" render 'my build.brs' -o out.png --size 99999x10
for camera in 1,2,3 1,2,3,4,5,6 1,2,nan,4,5 1,2,3,4,91 1e30,0,0,0,0; do
    refused 2 'X,Y,Z,YAW,PITCH' "$brickyard" render 'my build.brs' -o out.png --camera "$camera"
done
refused 2 'do not go together' "$brickyard" render 'my build.brs' -o out.png --top --camera 0,0,0,0,0
refused 1 'missing.brs: cannot open' "$brickyard" render missing.brs -o out.png
refused 1 'nowhere/out.png: cannot write' "$brickyard" render 'my build.brs' -o nowhere/out.png --size 16x16
