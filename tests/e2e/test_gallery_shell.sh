#!/usr/bin/env bash
# The gallery from the shell, and from a server.
# shellcheck source=tests/e2e/gallery.sh
source "$(dirname "$0")/gallery.sh"
node "$root/tests/e2e/gallery/shell.js"
