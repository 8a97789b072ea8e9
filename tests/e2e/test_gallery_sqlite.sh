#!/usr/bin/env bash
# The gallery's API on SQLite.
# shellcheck source=tests/e2e/gallery.sh
source "$(dirname "$0")/gallery.sh"
command -v sqlite3 >/dev/null || skip "sqlite3 is not installed"

cat >sql <<'END'
#!/bin/sh
exec sqlite3 -cmd '.timeout 20000' data/gallery.sqlite "$1"
END
api_suite --data data
