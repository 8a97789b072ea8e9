#!/usr/bin/env bash
# Two real games, each on a display of its own, join a real server. Each sees the other move, build and chat.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/e2e/daemon.sh
source "$root/tests/e2e/daemon.sh"
for tool in Xvfb xdotool; do
    command -v "$tool" >/dev/null || skip "$tool is not installed"
done

started=()
trap 'kill -KILL "${games[@]}" 2>/dev/null || true; kill "${started[@]}" 2>/dev/null || true; leave' EXIT
declare -A displays games

# says NAME PATTERN: waits for a line of that game's log.
says() {
    eventually grep -Eq -- "$2" "$scratch/$1.log"
}

# does NAME XDOTOOL_WORDS...
does() {
    DISPLAY=${displays[$1]} xdotool "${@:2}"
}

open_display() {
    Xvfb -displayfd 3 -screen 0 400x240x24 -nolisten tcp -noreset 3>"$scratch/$1.display" 2>/dev/null &
    started+=($!)
    eventually test -s "$scratch/$1.display"
    displays[$1]=:$(<"$scratch/$1.display")
}

join() {
    DISPLAY=${displays[$1]} XDG_DATA_HOME=$scratch/$1 XDG_CACHE_HOME=$scratch/$1 SDL_VIDEO_DRIVER=x11 \
        "$brickyard" join "$address" --name "$1" --size 400x240 --verbose 2>"$scratch/$1.log" &
    games[$1]=$!
}

# ends NAME STATUS
ends() {
    local status=0
    wait "${games[$1]}" || status=$?
    unset "games[$1]"
    [ "$status" = "$2" ] || fail "$1's game ended with $status, not $2: $(<"$scratch/$1.log")"
}

refused 2 'HOST' "$brickyard" join
refused 2 'port' "$brickyard" join 127.0.0.1:99999

mkfifo "$scratch/console"
"$server" "${loopback[@]}" --world Plate.brdb <>"$scratch/console" >/dev/null &
pid=$!
logged listening
address=$(grep -Eo -m 1 '127\.0\.0\.1:[0-9]+' "$data/Logs/server.log")
for name in Ada Bob; do
    open_display $name
    join $name
done
says Ada '^pointer: captured'
says Bob '^pointer: captured'

echo "Each sees the other walk, and stop where the other's own game has them."
printf '%s\n' 'tp Ada 1000 0 0' 'tp Bob 2000 0 0' >"$scratch/console"
says Ada '^chat: You were teleported'
says Bob '^chat: You were teleported'
for pair in 'Ada Bob' 'Bob Ada'; do
    read -r walker watcher <<<"$pair"
    # The log tells only of changes, so the walk must start from a rest that the watcher has seen.
    saw_standing() {
        before=$(wc -l <"$scratch/$watcher.log")
        [[ $(grep -E "^sees $walker (stand at|move from)" "$scratch/$watcher.log" | tail -n 1) == *stand* ]]
    }
    eventually saw_standing
    does "$walker" keydown s
    saw_walking() { tail -n "+$((before + 1))" "$scratch/$watcher.log" | grep -q "^sees $walker move from"; }
    eventually saw_walking
    # The walker's game stalls with the key held, as on a busy machine, so the server has to correct it.
    does "$walker" sleep 0.5
    kill -STOP "${games[$walker]}"
    does "$walker" sleep 0.5 keyup s
    kill -CONT "${games[$walker]}"
    agree() {
        local own seen
        own=$(grep -E '^(stopped at|moving from)' "$scratch/$walker.log" | tail -n 1)
        seen=$(grep -E "^sees $walker (stand at|move from)" "$scratch/$watcher.log" | tail -n 1)
        [[ $own == stopped* && $seen == *stand* ]] &&
            awk -v own="$own" -v seen="$seen" 'BEGIN { split(own, a); split(seen, b); exit (a[3] - b[5])^2 + (a[4] - b[6])^2 > 25 }'
    }
    eventually agree
done

echo "Each sees the other's ghost, and then the brick."
does Ada mousemove_relative 628 200
says Bob '^sees Ada hold a brick'
does Ada click 1
says Bob '^received changes: 1 bricks'
does Bob mousemove_relative -- -628 200 click 1
says Ada '^sees Bob hold a brick'
says Ada '^received changes: 2 bricks'

echo "Chat, by the keyboard."
does Ada key Return
says Ada '^screen: chat'
is_typing() { grep '^typing' "$scratch/Ada.log" | tail -n 1 | grep -q on; }
eventually is_typing
does Ada type 'Hi, Bob!'
does Ada key Return
says Bob '^chat: Ada: Hi, Bob!$'

echo "A banned player is told why, and cannot come back."
echo 'ban Bob 5m no reason' >"$scratch/console"
says Bob '^screen: disconnected'
does Bob key Up Return
ends Bob 0
join Bob
ends Bob 1
holds "$(<"$scratch/Bob.log")" "cannot join $address" 'no reason'

echo "What they built is in the server's file."
kill -TERM "$pid"
wait "$pid"
pid=
says Ada '^disconnected: the server has stopped'
kill -TERM "${games[Ada]}"
ends Ada 0
run 0 "$brickyard" info --json Plate.brdb
holds "$out" '"bricks": 2,'
