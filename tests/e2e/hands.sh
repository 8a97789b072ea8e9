# shellcheck shell=bash
# For tests that build by key and mouse events. Source it first, instead of window.sh.
# With PICTURES naming a folder, and perhaps WINDOW_SIZE=1280x720, they leave a picture of each step there.
# shellcheck source=tests/e2e/window.sh
source "$(dirname "${BASH_SOURCE[0]}")/window.sh"

eye=(0 0 0)
turned=(0 0) # counts of the mouse, to the right and down

picture() {
    [ -z "${PICTURES:-}" ] || { sleep 3 && import -window root "$PICTURES/$1.png"; }
}

# launch_as NAME COMMAND...
launch_as() {
    seen=0
    : >"$log"
    SDL_VIDEO_DRIVER=x11 "$brickyard" "${@:2}" --name "$1" --size "$size" --verbose 2>"$log" &
    game=$!
}

resumes() {
    expect '^screen: playing'
    expect '^pointer: captured'
}

# opens KEY SCREEN
opens() {
    xdotool key "$1"
    expect "^screen: $2"
    expect '^pointer: free'
}

# look X Y Z, from the eye. The mouse turns the view by 0.0025 radians a count.
look() {
    local right down
    read -r right down < <(awk -v x=$(($1 - eye[0])) -v y=$(($2 - eye[1])) -v z=$(($3 - eye[2])) \
        'BEGIN { printf "%.0f %.0f\n", atan2(y, x) / 0.0025, -atan2(z, sqrt(x * x + y * y)) / 0.0025 }')
    xdotool mousemove_relative -- $((right - turned[0])) $((down - turned[1]))
    turned=("$right" "$down")
}

# take HELD NAME: goes round the pie from one tool to another.
take() {
    local -A places=([placer]=0 [painter]=1 [hammer]=2 [resizer]=3 [selector]=4 [applicator]=5 [connector]=6 [manipulator]=7)
    opens q tools
    local steps=$((places[$2] - places[$1])) key=Down
    ((steps > 0)) || key=Up
    xdotool key --repeat "${steps#-}" "$key"
    picture "pie-$2"
    xdotool key Return
    expect "^tool: $2"
    resumes
}

# So that the view is known.
look_down() {
    xdotool mousemove_relative 0 100 mousemove_relative 0 100 mousemove_relative 0 100 \
        mousemove_relative 0 100 mousemove_relative 0 100 mousemove_relative 0 100 mousemove_relative 0 100
    turned=(0 624) # as far down as the view goes
}

# place WORDS X Y Z BRICKS: the catalog's first find for those words goes there.
place() {
    opens b catalog
    xdotool type "$1"
    picture "catalog-$1"
    xdotool key Return
    resumes
    look "$2" "$3" "$4"
    picture "preview-$1"
    xdotool click 1
    expect "^edited: $5 brick"
}

# point X Y: the pointer goes there, in points from the middle of the screen.
point() {
    local height=${size#*x}
    xdotool mousemove $((${size%x*} / 2 + $1 * height / 720)) $((height / 2 + $2 * height / 720))
}

press() {
    point "$1" "$2"
    xdotool click 1
}

# enter_new_world NAME X Y Z: makes a bare world from the main menu, and flies there.
enter_new_world() {
    launch
    expect '^screen: main menu'
    picture main-menu
    xdotool key Down Down Return
    expect '^screen: worlds'
    press 345 125
    expect '^screen: new world'
    xdotool type "$1"
    picture new-world
    xdotool key Return
    expect '^joined: 0 bricks'
    expect '^pointer: captured'
    xdotool key f keydown space
    expect '^moving from'
    xdotool keyup space
    expect '^stopped at'
    opens slash chat
    xdotool type "tp $2 $3 $4"
    xdotool key Return
    expect '^chat: .*eleported'
    eye=("$2" "$3" $(($4 + 43)))
    look_down
}
