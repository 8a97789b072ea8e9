#!/usr/bin/env bash
# The real game plays through OpenAL's own devices: one that writes a file, and none at all.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"

place_a_brick() {
    look_down
    look 60 0 -40
    xdotool click 1
    expect '^edited: 2 bricks'
}

make_save world.brs 1
mkdir -p "$XDG_DATA_HOME/brickyard"
echo '{"ambience_volume": 0, "interface_volume": 0, "steps_volume": 0}' >"$XDG_DATA_HOME/brickyard/settings.json"
printf '[general]\nsample-type = int16\n[wave]\nfile = %s\n' "$PWD/heard.wav" >openal.conf
ALSOFT_CONF=$PWD/openal.conf ALSOFT_DRIVERS=wave start world.brs
place_a_brick
sleep 0.5
kill "$game"
ends_with 0
holds "$(<"$log")" 'sound: on'
od -An -v -td2 -j100 heard.wav | awk '{ for (i = 1; i <= NF; i++) loud += $i > 2000 } END { exit loud < 20 }' ||
    fail "the brick made no sound"

echo "With neither loudspeakers nor a microphone it says so once each, and plays."
rm -r "$XDG_DATA_HOME/brickyard"/*
echo '{"microphone": true}' >"$XDG_DATA_HOME/brickyard/settings.json"
ALSOFT_DRIVERS=wave start world.brs
place_a_brick
for visit in 1 2; do
    opens Escape menu
    press 130 46
    expect '^screen: settings'
    press -480 -143
    ((visit > 1)) || expect '^there is no microphone'
    picture voice-settings
    xdotool key Escape Escape
    resumes
done
kill "$game"
ends_with 0
[ "$(grep -c 'no sound device' "$log") $(grep -c 'no microphone' "$log") $(grep -c 'ALSA\|AL lib' "$log")" = "1 1 0" ] ||
    fail "it said: $(<"$log")"
