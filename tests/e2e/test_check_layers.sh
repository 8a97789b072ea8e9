#!/usr/bin/env bash
# The layer check passes a sound tree, and fails for each kind of fault.
# shellcheck source=tests/e2e/common.sh
. "$(dirname "$0")/common.sh"

mkdir -p src/{low,middle,high,aside} apps
printf '%s\n' 'layer(low USES LINKS m)' 'layer(middle USES low)' 'layer(aside USES low)' \
    'layer(high  USES middle  LINKS Some::aside)' >CMakeLists.txt
printf '#include %s\n' '"high/a.h"' '"middle/a.h"' '"low/a.h"' '<sys/stat.h>' '"content.h"' >src/high/a.c
run 0 "$root/scripts/check_layers" .

for fault in 'low "middle/a.h"' 'high "aside/a.h"' 'middle <high/a.h>' 'high "apps/a.h"' 'low "../high/a.h"'; do
    read -r layer header <<<"$fault"
    echo "#  include $header" >"src/$layer/fault.h"
    refused 1 "src/$layer/fault.h:1: " "$root/scripts/check_layers" .
    rm "src/$layer/fault.h"
done

mkdir src/stray
refused 1 'src/stray/ has no row' "$root/scripts/check_layers" .
