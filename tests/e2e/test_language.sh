#!/usr/bin/env bash
# Makes a translation from the sources, as a translator would, and the game speaks it.
# shellcheck source=tests/e2e/window.sh
source "$(dirname "$0")/window.sh"
command -v xgettext >/dev/null || skip "gettext is not installed"
[ -d /usr/lib/locale/C.utf8 ] || skip "there is no locale to start from"

run 0 "$root/scripts/extract_words" words.pot
holds "$(<words.pot)" 'msgid "Your worlds"' 'msgid "Ramp corner"' 'msgid_plural "copied %d bricks"'
mkdir -p locales words/eo/LC_MESSAGES
ln -s /usr/lib/locale/C.utf8 locales/eo
msgen words.pot | sed -e '/^#, fuzzy/d' -e 's/^msgstr "select something first"/msgstr "unue elektu iun aĵon"/' \
    -e 's/nplurals=INTEGER; plural=EXPRESSION/nplurals=2; plural=n != 1/' >eo.po
run 0 msgfmt --check-format --output-file=words/eo/LC_MESSAGES/brickyard.mo eo.po

make_save world.brs 1
LOCPATH=$PWD/locales LC_ALL=eo LANGUAGE='' BRICKYARD_LOCALE_DIR=$PWD/words start world.brs
xdotool mousemove_relative -- 0 -100 mousemove_relative -- 0 -100 mousemove_relative -- 0 -100 key ctrl+c
expect '^unue elektu iun aĵon'
kill "$game"
ends_with 0

echo "Spanish is whole, and the setting chooses it, even in the plain locale."
run 0 "$root/scripts/check_words"
sed 's/^msgstr "Tus mundos"/msgstr ""/' "$root/po/es.po" >lacking.po
run 1 "$root/scripts/check_words" lacking.po
holds "$err" '< msgid "Your worlds"'
echo '{"language": "es"}' >"$XDG_DATA_HOME/brickyard/settings.json"
LC_ALL=C start world.brs
xdotool key ctrl+c
expect '^selecciona antes algo'
