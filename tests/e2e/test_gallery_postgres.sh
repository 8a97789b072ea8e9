#!/usr/bin/env bash
# The same on a PostgreSQL of its own, which has only a socket in the scratch folder.
# shellcheck source=tests/e2e/gallery.sh
source "$(dirname "$0")/gallery.sh"
programs=$(find /usr/lib/postgresql -name initdb -printf '%h\n' 2>/dev/null | sort -V | tail -n 1) || true
[ -n "$programs" ] || skip "PostgreSQL is not installed"

cluster=$scratch/postgres
mkdir "$cluster"
as_owner=()
if [ "$(id -u)" = 0 ]; then # which it refuses to run as
    chmod o+x "$scratch"
    chown nobody "$cluster"
    as_owner=(runuser -u nobody --)
fi
control() {
    (cd / && "${as_owner[@]}" "$programs/pg_ctl" --silent -D "$cluster" "$@")
}
trap 'control stop -m immediate || true; rm -rf "$scratch"' EXIT
control init -o '--no-sync --auth=trust --username=gallery --encoding=UTF8 --locale=C.UTF-8'
control start -l "$cluster/log" -o "-c listen_addresses= -c fsync=off -k $cluster"

address="postgresql://gallery@/postgres?host=$cluster"
cat >sql <<END
#!/bin/sh
exec "$programs/psql" -XAtq -c "\$1" "$address"
END
api_suite --database "$address"
[ ! -e "$XDG_DATA_HOME/brickyard/gallery" ] || fail "a copy keeps state of its own"
refused 1 'PostgreSQL: ' "$brickyard-gallery" --port 0 --database "postgresql://gallery@/postgres?host=$scratch"
