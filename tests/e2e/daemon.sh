# shellcheck shell=bash disable=SC2034,SC2154 # the tests use these variables, and common.sh sets those
# What the tests of brickyard-server share. Source it after common.sh.

server=$(dirname "$brickyard")/brickyard-server
loopback=(--bind 127.0.0.1 --port 0)
data=$XDG_DATA_HOME/brickyard/server
unset BRICKADIA_PORT BRICKADIA_WORLD
pid=

leave() {
    [ -z "$pid" ] || kill -KILL "$pid" 2>/dev/null || true
    chmod -R u+w "$scratch"
    rm -rf "$scratch"
}
trap leave EXIT

# eventually COMMAND...: the limit only keeps a broken test from hanging.
eventually() {
    local end=$((SECONDS + ${PATIENCE_SECONDS:-60}))
    until "$@" 2>/dev/null; do
        [ $SECONDS -lt $end ] || fail "this never came true: $*"$'\n'"$(tail -n 20 "$data/Logs/server.log" | cut -c 1-200)"
        sleep 0.02
    done
}

# logged WORDS: waits for them in the log file.
logged() {
    eventually grep -qF -- "$1" "$data/Logs/server.log"
}
