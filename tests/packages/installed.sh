#!/usr/bin/env bash
# An installed copy needs nothing of the checkout or its build.
# shellcheck source=tests/e2e/window.sh
source "$(dirname "$0")/../e2e/window.sh"
prefix=$(dirname "$(dirname "$brickyard")")

for program in brickyard brickyard-server brickyard-gallery; do
    run 0 "$prefix/bin/$program" --version
    holds "$out" Brickyard
    run 0 ldd "$prefix/bin/$program"
    [[ $out != *"$root"* && $out != *'not found'* ]] || fail "$program does not stand alone: $out"
    holds "$(zcat -f "$prefix/share/man/man6/$program".6*)" ".TH $program 6"
done
for file in applications/brickyard.desktop icons/hicolor/scalable/apps/brickyard.svg mime/packages/brickyard.xml \
    locale/es/LC_MESSAGES/brickyard.mo doc/brickyard/docs/playing.md doc/brickyard/licenses; do
    [ -e "$prefix/share/$file" ] || fail "share/$file is missing"
done

save=$corpus/v04-tower.brs
[ -f "$save" ] || { save=made.brs && make_save "$save"; }
run 0 "$brickyard" render "$save" -o picture.png --size 320x200
[ "$(wc -c <picture.png)" -gt 10000 ] || fail "the picture is blank"

: >hosted
"$prefix/bin/brickyard-server" --world "$save" --bind 127.0.0.1 --port 0 --data server >hosted &
other_game=$!
until [[ $(<hosted) =~ listening\ on\ (127.0.0.1:[0-9]+) ]]; do
    kill -0 "$other_game" || fail "the server stopped: $(<hosted)"
    sleep 0.05
done
: >"$log"
seen=0
SDL_VIDEO_DRIVER=x11 "$brickyard" join "${BASH_REMATCH[1]}" --verbose --size "$size" 2>"$log" &
game=$!
expect '^pointer: captured'
kill -TERM "$game"
ends_with 0
kill -TERM "$other_game"
wait "$other_game"
other_game=
holds "$(<hosted)" joined stopped

start "$save"
kill -TERM "$game"
ends_with 0
echo "$prefix plays, renders and hosts"
