#!/usr/bin/env bash
# Installs what is missing for one job: `build` (the default), `test`, `lint` or `package`. Quiet when nothing is.
set -euo pipefail
cd "$(dirname "$0")/.."

build_packages=(gcc g++ libc6-dev mold cmake ninja-build pkg-config libsqlite3-dev libzstd-dev libdeflate-dev
    zlib1g-dev libjansson-dev libxxhash-dev libenet-dev libsodium-dev libedit-dev liblua5.4-dev gettext
    libopenal-dev libopus-dev libspeexdsp-dev libcurl4-gnutls-dev libmicrohttpd-dev libpq-dev
    libepoxy-dev libpng-dev libstb-dev libembree-dev libfreetype-dev libharfbuzz-dev
    libfontconfig-dev fonts-inter libcmocka-dev libgeos-dev libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri
    libx11-6 libxext6 libxcursor1 libxi6 libxrandr2 libxfixes3 libxss1 libxtst6)
test_packages=(tmux xvfb xauth xdotool nodejs npm yosys postgresql sqlite3 chromium)
lint_packages=(git clang clang-format clang-tidy libclang-rt-dev shellcheck lua-check)
package_packages=(dpkg-dev file)
conda_packages=(sdl3=3.4.18 jolt-physics=5.5.0 rhash=1.4.6 libiconv=1.18)
brs_js_version=2.1.3

fail() {
    echo "setup: $*" >&2
    exit 1
}

have_package() {
    case $1 in
    # These are often installed from elsewhere, and Debian's would conflict with them.
    nodejs) command -v node >/dev/null ;;
    libcurl4-gnutls-dev) pkg-config --exists libcurl 2>/dev/null ;;
    npm | cmake | git) command -v "$1" >/dev/null ;;
    *) [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ] ;;
    esac
}

install_debian() {
    # On other systems CMake names whatever is missing.
    command -v dpkg-query >/dev/null || return 0
    local missing=() as_root=() package
    for package in "$@"; do
        have_package "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ]; then
        command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    echo "setup: installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# An installed copy carries these libraries, so it must carry their licences, which conda leaves in its cache.
copy_licences() {
    local record unpacked
    for record in "$1"/conda-meta/*.json; do
        unpacked=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$record")
        [ -d "$unpacked/info/licenses" ] || continue # a build needs none, and the packages' test asks for them
        mkdir -p "$1/licenses"
        cp -r "$unpacked/info/licenses" "$1/licenses/$(basename "$record" .json)"
    done
}

install_conda() {
    local prefix=$PWD/.deps/conda tool
    [ "$(cat "$prefix/.installed" 2>/dev/null)" != "${conda_packages[*]}" ] || return 0
    tool=$(command -v micromamba || command -v mamba || command -v conda) ||
        fail "SDL3, Jolt and RHash come from conda-forge: install micromamba, mamba or conda, then run make again"
    echo "setup: installing ${conda_packages[*]} into .deps/" >&2
    rm -rf "$prefix"
    # Without --no-deps, conda's libstdc++, libGL, X11 and zlib would shadow the system's.
    "$tool" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge --no-deps \
        "${conda_packages[@]}"
    rm -f "$prefix/include/iconv.h" # it would hide glibc's
    copy_licences "$prefix"
    echo "${conda_packages[*]}" >"$prefix/.installed"
}

# brs-js is the independent reader that tests and benchmarks compare with.
install_brs_js() {
    local prefix=$PWD/.deps/node
    [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$brs_js_version" ] || return 0
    mkdir -p "$prefix"
    npm install --prefix "$prefix" --no-audit --no-fund --ignore-scripts --loglevel=error "brs-js@$brs_js_version"
    echo "$brs_js_version" >"$prefix/.installed"
}

case ${1:-build} in
build)
    install_debian "${build_packages[@]}"
    install_conda
    ;;
test)
    install_debian "${test_packages[@]}"
    install_brs_js
    ;;
lint) install_debian "${lint_packages[@]}" ;;
package) install_debian "${package_packages[@]}" ;;
*) fail "usage: setup.sh [build|test|lint|package]" ;;
esac
