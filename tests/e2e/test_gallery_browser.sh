#!/usr/bin/env bash
# The gallery's web pages.
# shellcheck source=tests/e2e/gallery.sh
source "$(dirname "$0")/gallery.sh"
command -v chromium >/dev/null || skip "chromium is not installed"
node "$root/tests/e2e/gallery/browser.js"
