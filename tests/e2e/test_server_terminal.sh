#!/usr/bin/env bash
# The server's console on a terminal. tmux types, and says what is on the screen.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/e2e/daemon.sh
source "$root/tests/e2e/daemon.sh"
command -v tmux >/dev/null || skip "tmux is not installed: run scripts/setup.sh test"

terminal() {
    tmux -u -f /dev/null -S "$scratch/tmux" "$@"
}
trap 'terminal capture-pane -p 2>/dev/null | tail -n 20 || true; terminal kill-server 2>/dev/null || true; leave' EXIT

keys() {
    terminal send-keys "$@"
}

screen() {
    terminal capture-pane -p -J | sed 's/ *$//; /^$/d'
}

last_line_is() {
    [ "$(screen | tail -n 1)" = "$1" ]
}

on_screen() {
    [[ $(screen) == *"$1"* ]]
}

launch() {
    rm -f "$data/Logs/server.log"
    keys "$(printf '%q ' "$server" "${loopback[@]}")$1" Enter
    logged listening
}

export HOME=$scratch LC_ALL=C.UTF-8
terminal new-session -d -x 100 -y 60 "PS1='$ ' bash --norc --noprofile"
eventually last_line_is '$'
launch ""
eventually last_line_is '>'

echo "editing and history"
keys "ay héllo worldd" BSpace C-a s Enter
logged ": héllo world"
eventually last_line_is '>'
keys Up
eventually last_line_is '> say héllo world'
keys C-w again Enter
logged ": héllo again"

echo "Tab completes, and lists choices above what is typed, however long that is"
eventually last_line_is '>'
keys Chat.Broad Tab
eventually on_screen '> Chat.Broadcast'
keys C-u "Chat." Tab
eventually on_screen '  Chat.Whisper'
eventually last_line_is '> Chat.'
keys C-u C-l
long=$(printf 'x%.0s' {1..230})
keys "say $long" Enter
eventually on_screen ": $long"

echo "a log line leaves a wrapped line that is being typed whole, and only once on the screen"
keys C-l "BR.World.SaveAs Typed" Enter "say y$long"
logged Typed
eventually last_line_is "> say y$long"
keys C-a "Chat." Tab
eventually on_screen '  Chat.Whisper'
eventually last_line_is "> Chat.say y$long"
[ "$(screen | grep -c 'xxx')" = 1 ] || fail "the typed line was left behind"
! screen | grep -E '^> .*Log[A-Z]' || fail "a log line is mixed up with the prompt"

echo "Ctrl+D does not stop it, and it edits again after Ctrl+Z and fg"
keys C-e C-u C-d
eventually on_screen "type stop"
eventually last_line_is '>'
keys C-z
eventually last_line_is '$'
keys fg Enter
eventually last_line_is '>'
keys "ay back" C-a s Enter
logged ": back"

echo "Ctrl+C stops it, and the terminal is as it was"
keys C-c
eventually last_line_is '$'
launch '; echo "status $?"; stty -a >modes; stty -g >after'
eventually last_line_is '>'
keys "half a line" C-c
eventually on_screen "status 0"
eventually test -s after
holds "$(<modes)" " icanon " " echo "
! on_screen "half a line" || fail "the prompt was left on the screen"

echo "in the background it leaves the keyboard to the shell"
launch "&"
keys "echo shell-\$((6 * 7))" Enter
eventually on_screen shell-42
keys fg Enter
eventually eval 'screen | tail -n 1 | grep -q -- "--port 0$"'
keys stop Enter
logged "LogExit: stopped"
eventually last_line_is '$'

echo "closing the window stops it cleanly"
launch ""
eventually last_line_is '>'
terminal kill-server
logged "stopping on SIGHUP"
logged "LogExit: stopped"
eventually flock -n "$data/server.key" true
