#!/usr/bin/env bash
# What any release has stored still opens. What a later one has stored is refused by name, and left alone.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/e2e/daemon.sh
source "$root/tests/e2e/daemon.sh"

# host LINE...: runs the copied server's folder until those commands are done.
host() {
    out=$(printf '%s\n' "$@" stop | "$server" "${loopback[@]}" --data old/server --world old/server/Worlds/hut.brdb)
}

copy_release() {
    rm -rf old "$XDG_DATA_HOME"
    cp -r --no-preserve=mode "$1" old
    mkdir -p "$XDG_DATA_HOME/brickyard" old/server/packs
    cp old/player/player.key "$XDG_DATA_HOME/brickyard"
    cp -r old/pack old/server/packs/garden
}

for release in "$root"/tests/fixtures/*/; do
    copy_release "$release"
    while read -r save hash; do
        holds "$(content_hash "old/$save")" "$hash"
        run 0 "$brickyard" check "old/$save"
    done <old/hashes.txt
    run 0 "$brickyard" run old/world.brdb --ticks 1
    holds "$out" 'visits 2' 'Ran 2 gates'
    run 0 "$brickyard" gallery key
    holds "$out" 6542642cce46dca9

    host 'set max_players' bans 'whois 01234567-89ab-8def-8123-456789abcdef' zones environment 'team set Reds name' \
        'lua #bricks.find({-20, 880, 0}, {20, 920, 20}) * 4242'
    holds "$out" '"Old yard"' 'edit was recovered' 'offers the content pack' 17 rude Mason Square 'console: 4242'

    "$brickyard-gallery" --port 0 --data old/gallery >served &
    pid=$!
    eventually grep -q listening served
    url=$(grep -o 'http://[^ ]*' served | head -n 1)
    run 0 "$brickyard" gallery search old --url "$url" --kind prefab --json
    [[ $out =~ \"id\":\ \"?([0-9a-z]+) ]] || fail "the prefab has gone: $out"
    run 0 "$brickyard" gallery download "${BASH_REMATCH[1]}" -o back.brz --url "$url"
    cmp back.brz old/prefab.brz
    run 0 "$brickyard" gallery search old --url "$url" --kind pack --json
    [[ $out =~ \"id\":\ \"?([0-9a-z]+) ]] || fail "the pack has gone: $out"
    id=${BASH_REMATCH[1]}
    run 0 "$brickyard" gallery download "$id" -o unpacked/ --url "$url"
    run 0 "$brickyard" gallery call GET "/items/$id/comments" --url "$url"
    holds "$out" 'Still good'
    kill "$pid"
    wait "$pid"
    pid=
    rm -r back.brz unpacked
done

# newer FILE COMMAND...: the file has just been made a later release's.
newer() {
    local file=$1 before
    before=$(sha256sum "$file")
    shift
    run 1 "$@"
    holds "${err,,}" 'newer'
    holds "$err" "$(basename "$file")"
    [ "$(sha256sum "$file")" = "$before" ] || fail "$file was changed"
    copy_release "$release"
}
hosting=("$server" "${loopback[@]}" --data old/server --world old/server/Worlds/hut.brdb)
copy_release "$release"
echo 'format_version = 2' >>old/server/settings.ini
newer old/server/settings.ini "${hosting[@]}"
echo 'version 2' >>old/server/server.key
newer old/server/server.key "${hosting[@]}"
sed -i 's/"brickyardVersion": 1/"brickyardVersion": 2/' old/server/Server/Trust.json
newer old/server/Server/Trust.json "${hosting[@]}"
sed -i 's/"schematic": 1/"schematic": 2/' old/schematic.json
newer old/schematic.json "$brickyard" convert old/schematic.json no.brz
if command -v sqlite3 >/dev/null; then
    sqlite3 old/gallery/gallery.sqlite 'UPDATE migrations SET number = 999 WHERE number = 1'
    newer old/gallery/gallery.sqlite "$brickyard-gallery" --port 0 --data old/gallery
fi
