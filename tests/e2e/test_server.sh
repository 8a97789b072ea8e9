#!/usr/bin/env bash
# brickyard-server as a host runs it: its start, its refusals, its console through pipes, and its ends.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/e2e/daemon.sh
source "$root/tests/e2e/daemon.sh"

output=$scratch/output
mkfifo "$scratch/console" "$scratch/stalled"
exec {console}<>"$scratch/console"

# start INPUT ARGUMENTS...: returns once it listens, with $pid and $port set.
start() {
    local input=$1
    shift
    : >"$output"
    "$server" "$@" <"$input" >"$output" 2>&1 &
    pid=$!
    eventually grep -q listening "$output"
    port=$(sed -n 's/.*listening on 127\.0\.0\.1:\([0-9]*\) .*/\1/p' "$output")
    [ -n "$port" ] || fail "it is not on loopback: $(<"$output")"
}

# ends [SIGNAL]: it must end with status 0.
ends() {
    [ $# = 0 ] || kill "-$1" "$pid"
    wait "$pid" || fail "the server ended with $?: $(tail -n 5 "$output")"
    pid=
}

printed() {
    eventually grep -qF -- "$1" "$output"
}

# hosts COMMANDS ARGUMENTS...: runs it with those lines as its input, and then stop. Its output is left in $out.
hosts() {
    local commands=$1
    shift
    out=$(printf '%b\nstop' "$commands" | "$server" "$@" 2>&1) || fail "the server ended with $?: $out"
}

bricks_in() {
    "$brickyard" info --json "$1" | sed -n 's/^  "bricks": \([0-9]*\),$/\1/p'
}

echo "it links nothing graphical"
libraries=$(ldd "$server")
holds "$libraries" libenet
[[ ! $libraries =~ SDL|libGL|EGL|epoxy|X11|xcb|wayland|freetype|harfbuzz|fontconfig|png ]] || fail "$libraries"

echo "help, the version and wrong calls leave nothing behind"
run 0 "$server" --help
holds "$out" "Usage: brickyard-server [OPTIONS]" --world --port --bind --data --name
run 0 "$server" --version
[ "$out" = "$("$brickyard" --version)" ] || fail "the versions differ: $out"
refused 2 "^brickyard-server: --port takes a whole number from 0 to 65535" "$server" "${loopback[@]}" --port 65536
refused 2 "unknown option '--wolrd'" "$server" "${loopback[@]}" --wolrd x
refused 2 "--name takes up to 64 bytes" "$server" "${loopback[@]}" --name "$(printf '%065d' 0)"
refused 2 "--data needs a value" "$server" "${loopback[@]}" -UserDir=
[ ! -e "$XDG_DATA_HOME" ] || fail "a wrong call made the data folder"

echo "it hosts with no world, and idles at the end of its input"
start /dev/null "${loopback[@]}"
stamp='^\[[0-9]{4}(\.[0-9]{2}){2}-[0-9]{2}(\.[0-9]{2}){2}:[0-9]{3}\]\[[0-9]+\]Log[A-Za-z]+: '
key=$(grep -oE 'key [0-9a-f]{4}(-[0-9a-f]{4}){4}$' "$output")
printed "to become admin"
[ "$(stat -c %a "$data/settings.ini" "$data/server.key")" = $'600\n600' ] || fail "others can read its secrets"
reads=$(grep syscr "/proc/$pid/task/$pid/io")
sleep 0.3
[ "$(grep syscr "/proc/$pid/task/$pid/io")" = "$reads" ] || fail "it goes on reading after the end"

echo "a second server gets neither its folder nor its port, which is checked before the world"
refused 1 "server: another server is using this folder" "$server" "${loopback[@]}"
refused 1 "cannot listen on 127.0.0.1, UDP port $port: .*in use" \
    "$server" --bind 127.0.0.1 --port "$port" --data "$scratch/other" --world missing.brs
BRICKADIA_PORT=$port refused 1 "UDP port $port" "$server" --bind 127.0.0.1 --data "$scratch/other"
kill -PIPE "$pid"
ends TERM
holds "$(<"$output")" "stopping on SIGTERM"
! grep -vE "$stamp" "$output" || fail "those lines have no stamp"
cmp "$output" "$data/Logs/server.log"

echo "bad worlds, settings, keys and folders get one line"
echo "not a world" >bad.brs
refused 1 "missing.brs.*no such file" "$server" "${loopback[@]}" --world missing.brs
refused 1 "bad.brs" "$server" "${loopback[@]}" --world bad.brs
refused 1 "bad.brs: it is not a folder" "$server" "${loopback[@]}" --data bad.brs
printf 'unknown = 1\nmax_players = lots\n' >"$scratch/other/settings.ini"
refused 1 "settings.ini: line 2: max_players takes" "$server" "${loopback[@]}" --data "$scratch/other"
[ "$(wc -l <"$scratch/other/settings.ini")" = 2 ] || fail "the bad settings file was replaced"
rm "$scratch/other/settings.ini"
echo damaged >"$scratch/other/server.key"
refused 1 "server.key: the key file is damaged" "$server" "${loopback[@]}" --data "$scratch/other"

echo "the console reads lines as programs and editors write them"
hosts "\xef\xbb\xbfsay one\r\n\r\n   \n$(printf 'say %020000d' 0)\nsay a\x00b\nsay caf\xe9 \x1b[2J\nsay two" "${loopback[@]}"
holds "$out" "$key" ": one"$'\n' "more than 4096 bytes was ignored" "zero byte" "café ?[2J" ": two"$'\n'
[[ $out != *Error* && $out != *00000000000000* ]] || fail "$out"

echo "a setting that is changed lasts, and --name does not"
echo "max_player = 1 # mine" >>"$data/settings.ini"
hosts "set max_players 12\nset password hunter2" "${loopback[@]}" --name "For once"
holds "$out" "For once" "did you mean 'max_players'"
holds "$(<"$data/settings.ini")" $'\nmax_players = 12\n' 'name = "Brickyard"' 'password = "hunter2"' "# mine"
! grep hunter2 "$data/Logs/server.log" || fail "the password is in the log"

echo "a world may lie right in the data folder"
hosts "" "${loopback[@]}" --data "$scratch/flat" --world "$scratch/flat/Here.brdb"
[ "$(bricks_in "$scratch/flat/Here.brdb")" = 0 ] || fail "it was not saved"

echo "each signal saves"
hosts "BR.World.SaveAs Seed" "${loopback[@]}"
[ "$(bricks_in "$data/Worlds/Seed.brdb")" -gt 0 ] || fail "the default world is empty"
for signal in TERM INT HUP; do
    cp "$data/Worlds/Seed.brdb" "$signal.brdb"
    start "$scratch/console" "${loopback[@]}" --world "$signal.brdb"
    printf 'Bricks.ClearAll\nsay cleared by %s\n' $signal >&$console
    printed "cleared by $signal"
    # It would be right to ignore SIGHUP if this test runs under nohup.
    if [[ $signal = HUP && -n $(trap -p HUP) ]]; then ends TERM; else ends $signal; fi
    [ "$(bricks_in "$signal.brdb")" = 0 ] || fail "SIG$signal did not save"
done

echo "a signal during the start ends it cleanly too"
"$server" "${loopback[@]}" --data "$scratch/early" </dev/null >"$output" 2>&1 &
pid=$!
until [ -d "$scratch/early" ]; do kill -0 "$pid"; done
ends TERM

echo "Brickadia's launch line works, and its files are only read"
mkdir -p theirs/Saved/Worlds theirs/Saved/Config/LinuxServer
"$brickyard" convert "$data/Worlds/Seed.brdb" town.brz
mv town.brz "theirs/Saved/Worlds/My Town.brdb" # which no Brickyard has saved into
printf '[General]\r\nServerName=Old Town\r\nServerPassword=pw\r\nMaxPrefabBricks=1000\r\n' \
    >theirs/Saved/Config/LinuxServer/GameUserSettings.ini
before=$(find theirs/Saved -type f -exec cksum {} +)
BRICKADIA_WORLD=missing hosts "Bricks.ClearAll" '-World="My Town"' -NotInstalled -log -UserDir=theirs -Token=s3cret \
    -port=0 -MultiHome=127.0.0.1
holds "$out" '"My Town" as "Old Town"' "-Token is ignored" "-NotInstalled is ignored"
holds "$(<theirs/settings.ini)" 'password = "pw"'
[[ $out != *s3cret* ]] || fail "the token is in the log"
[ "$(find theirs/Saved -type f -exec cksum {} +)" = "$before" ] || fail "Brickadia's files were changed"
BRICKADIA_WORLD=Seed hosts "" "${loopback[@]}"
holds "$out" 'the world "Seed"'

echo "output that nobody reads holds up neither commands nor the end"
exec {stalled}<>"$scratch/stalled"
for i in {1..400}; do printf 'say %0400d\n' "$i"; done >flood
echo "say still here" >>flood
"$server" "${loopback[@]}" <flood >"$scratch/stalled" 2>&1 &
pid=$!
logged "still here"
ends TERM
exec {stalled}<&-

echo "nor do a reader that has gone, or streams that are closed"
cat flood - <<<stop | "$server" "${loopback[@]}" | true
"$server" "${loopback[@]}" --name Closed <&- >&- 2>&- &
pid=$!
logged 'as "Closed"'
ends TERM
