#!/usr/bin/env bash
# Every command has help, and a wrong call gets one line and status 2.
# shellcheck source=tests/e2e/common.sh
. "$(dirname "$0")/common.sh"

run 0 "$brickyard" --version
[[ $out =~ ^Brickyard\ [0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "odd version: $out"

run 0 "$brickyard" --help
holds "$out" info convert revisions bench
mapfile -t commands < <(sed -En 's/^  brickyard ([a-z]+) .*/\1/p' <<<"$out")
for command in "${commands[@]}"; do
    run 0 "$brickyard" "$command" --help
    holds "$out" "Usage: brickyard $command"
    [ -z "$err" ] || fail "help went to standard error"
    grep -q "brickyard $command" "$root/docs/commands.md" || fail "docs/commands.md lacks $command"
    refused 2 "unknown option '--nonsense'.*$command --help" "$brickyard" "$command" --nonsense
done

refused 2 "'infp' is neither a command nor a file.*'info'" "$brickyard" infp a.brs
refused 2 "'Covnert'.*'convert'" "$brickyard" Covnert
refused 2 'neither a command nor a file' "$brickyard" teleport
refused 2 'FILE is missing' "$brickyard" info
refused 2 'OUT is missing' "$brickyard" convert a.brs
refused 2 "unexpected argument 'b.brs'" "$brickyard" info a.brs b.brs
refused 2 "'b.obj' must end in" "$brickyard" convert a.brs b.obj
refused 2 'revision needs a value' "$brickyard" info a.brdb --revision
for revision in 0 -1 2x '' 99999999999999999999; do
    refused 2 'revision takes a whole number' "$brickyard" info a.brdb --revision "$revision"
done
refused 2 "no benchmark 'sleep'" "$brickyard" bench sleep
refused 2 'needs --world' "$brickyard" bench load
refused 2 'takes no --world' "$brickyard" bench scale --world a.brs

to_full_disk() {
    "$brickyard" "$@" >/dev/full
}
refused 1 'cannot write to standard output' to_full_disk --help
