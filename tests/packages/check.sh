#!/usr/bin/env bash
# Usage: check.sh FOLDER | check.sh --prefix PREFIX
# Unpacks each package that `make package` left in FOLDER, and has it play, render and host from there.
set -euo pipefail
here=$(realpath "$(dirname "$0")")

if [ "$1" = --prefix ]; then
    exec bash "$here/installed.sh" "$2/bin/brickyard"
fi

packages=$(realpath "$1")
unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT

needs=$(dpkg-deb --field "$packages"/brickyard-server_*.deb Depends)
if grep -Ei 'libx11|libgl1|egl|epoxy|openal|font|freetype|embree' <<<"$needs"; then
    echo "FAILED: the server's package needs graphics" >&2
    exit 1
fi
for package in "$packages"/*.deb; do
    dpkg-deb --extract "$package" "$unpacked/deb"
done
mkdir "$unpacked/moved here"
tar -xf "$packages"/*.tar.gz -C "$unpacked/moved here" --strip-components=1

for prefix in "$unpacked/deb/usr" "$unpacked/moved here"; do
    "$0" --prefix "$prefix"
done
