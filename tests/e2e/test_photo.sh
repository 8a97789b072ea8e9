#!/usr/bin/env bash
# A player changes the time and takes photos, by real key and mouse events alone.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"
shots=$XDG_DATA_HOME/brickyard/screenshots

start --new
expect '^the whole world is drawn'
opens F9 environment
xdotool key Tab Tab Return # Dusk
expect '^chat: The environment is changed'
picture environment
xdotool key Escape
resumes

opens F10 photo
expect '^photo: [2-9] samples'
picture photo
xdotool key F12
expect 'creenshot saved to .*png'
xdotool key ctrl+F12
expect 'creenshot saved to .*hdr'
[ "$(head -c 10 "$shots"/*.hdr)" = '#?RADIANCE' ] || fail "that is no HDR file"
xdotool key Escape
resumes

echo "Quitting in the middle of another photo saves the world, with its environment."
opens F10 photo
kill "$game"
ends_with 0
grep -rq --include="*.brdb" Environment.bp "$XDG_DATA_HOME" || fail "the environment was not saved"
