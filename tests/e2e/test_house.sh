#!/usr/bin/env bash
# Builds a house with each tool, by real key and mouse events alone, and pastes it into a second running game.
# shellcheck source=tests/e2e/hands.sh
source "$(dirname "$0")/hands.sh"

# colour HUE SHADE [MATERIAL], each counted from 0.
colour() {
    opens e colours
    press $((-421 + $1 * 43)) $((-139 + $2 * 29))
    press $((-392 + ${3:-0} * 100)) 155
    picture colours
    xdotool key Escape
    resumes
}

# drag_to X Y Z SIZE
drag_to() {
    look "$1" "$2" "$3"
    expect "^dragged to $4\$"
}

# saved_shape NAME: saves, and leaves a list of the world's bricks in $out.
saved_shape() {
    xdotool key ctrl+s
    expect '^saved to'
    run 0 "$brickyard" convert "$XDG_DATA_HOME/brickyard/worlds/$1.brdb" "$1.brs"
    run 0 node "$root/tests/e2e/game_world.js" shape "$1.brs"
}

enter_new_world Plot 0 -70 70

echo "The placer: a plate is dragged into a floor, and a frame of small bricks into walls."
colour 0 3
look 120 -20 0
xdotool key 4 mousedown 1
drag_to 120 55 0 '40 x 100 x 4'
xdotool click 3
drag_to 175 55 0 '80 x 100 x 4'
picture resize-drag
xdotool mouseup 1
expect '^edited: 1 brick'
colour 3 3
look 105 -35 4
xdotool key 3 j j mousedown 1
drag_to 105 55 4 '10 x 100 x 12'
xdotool click 3
drag_to 175 55 4 '80 x 100 x 12'
xdotool click 3
drag_to 175 55 46 '80 x 100 x 48'
picture frame-drag
xdotool mouseup 1
expect '^edited: 129 bricks'

echo "The hammer makes a door."
xdotool key 0
for height in 10 22 34; do
    for across in 25 35; do
        look 100 $across $height
        xdotool click 1
    done
done
expect '^edited: 123 bricks'

echo "The painter fills the walls, and makes a window of glass."
xdotool key 9
colour 11 1
look 100 -35 22
xdotool keydown ctrl click 1 keyup ctrl
expect '^edited: 123 bricks'
colour 7 3 1
for across in -15 -5; do
    look 100 $across 34
    xdotool click 1
    expect '^edited: 123 bricks'
done
picture painter

echo "A crest from the catalog becomes the roof, and the resizer raises it."
colour 1 3
opens b catalog
xdotool type crest
picture catalog
xdotool key Return
resumes
look 108 -32 52
xdotool key j j mousedown 1
drag_to 108 55 52 '20 x 100 x 12'
xdotool click 3
drag_to 175 55 52 '80 x 100 x 12'
xdotool mouseup 1
expect '^edited: 124 bricks'
take placer resizer
look 120 10 58
xdotool mousedown 1
drag_to 120 10 78 '80 x 100 x 32'
picture resizer
xdotool mouseup 1
expect '^edited: 124 bricks'

echo "The applicator hangs a lamp over the door."
take resizer applicator
look 100 25 46
xdotool click 1
expect '^screen: components'
press -380 -160
press 0 0
expect '^edited: 124 bricks'
picture applicator
xdotool key Escape
resumes
picture lamp

echo "The selector takes all that is connected to the floor, copies it and saves it as a prefab."
take applicator selector
look 100 0 2
xdotool key j click 1
expect '^selected: 124 bricks'
look 130 10 30
picture selector
xdotool key ctrl+c
expect '^copied 124 bricks'
opens ctrl+p prefab
xdotool type House
picture prefab
xdotool key Return
expect '^the prefab House is in your catalog'
run 0 "$brickyard" convert "$XDG_DATA_HOME/brickyard/prefabs/House.brz" House.brdb
grep -q Thumbnail.png House.brdb || fail "the prefab has no thumbnail"
saved_shape Plot
built=$out
holds "$built" PB_DefaultRampCrest BMC_Glass Brightness
opens ctrl+h history
picture history

echo "A second game pastes it as one edit, while the first still runs."
other_game=$game
log=$scratch/second.log
export XDG_DATA_HOME=$scratch/second
enter_new_world Field 0 -70 70
look 140 10 0
xdotool key ctrl+v
expect '^in hand: 124 bricks'
picture paste
xdotool click 1
expect '^edited: 124 bricks'
xdotool key ctrl+z
expect '^undone: 0 bricks'
xdotool key ctrl+y
expect '^redone: 124 bricks'
saved_shape Field
[ "$out" = "$built" ] || fail "the copy differs: $(diff <(echo "$built") <(echo "$out"))"
kill -0 "$other_game" || fail "the first game has ended"
