#include "client/language.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "platform/process.h"
#include "server/keeping/places.h"

#include <locale.h>
#include <stdio.h>
#include <strings.h>

Tongue language_start(void)
{
    // Messages alone: numbers in files must not follow the language.
    setlocale(LC_MESSAGES, "");
    char *program = process_own_path(), *beside = path_folder(program ? program : ""),
         *folder = text_format("%s../share/locale", beside);
    const char *wished = getenv("BRICKYARD_LOCALE_DIR");
    bindtextdomain(WORDS_DOMAIN, wished && *wished ? wished : folder);
    bind_textdomain_codeset(WORDS_DOMAIN, "UTF-8");
    free(folder);
    free(beside);
    free(program);
    Tongue tongue = {"", ""};
    const char *system = getenv("LANGUAGE");
    snprintf(tongue.system, sizeof tongue.system, "%s", system ? system : "");
    setenv("LANGUAGE", tongue.system,
           true); // to change a variable is safe beside other threads, but not to add one
    return tongue;
}

// In the plain C locale gettext translates nothing, whatever $LANGUAGE says.
static void leave_plain_locale(void)
{
    static const char *const locales[] = {"es_ES.UTF-8", "en_US.UTF-8", "en_GB.UTF-8", "C.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(locales) && strchr(".", setlocale(LC_MESSAGES, NULL)[1]); i++)
        setlocale(LC_MESSAGES, locales[i]);
}

void language_follow(Tongue *tongue, const char *code)
{
    const Language *language = language_find(code);
    if (strcmp(tongue->chosen, language ? language->code : "") == 0)
        return;
    snprintf(tongue->chosen, sizeof tongue->chosen, "%s", language ? language->code : "");
    setenv("LANGUAGE", language ? language->code : tongue->system, true);
    if (language)
        leave_plain_locale();
    textdomain(WORDS_DOMAIN); // which makes it forget what it has looked up
}

const Language *language_at(size_t index)
{
    static const Language languages[] = {{"en", "English"}, {"es", "Español (traducción automática)"}};
    return index < COUNT_OF(languages) ? &languages[index] : NULL;
}

const Language *language_find(const char *code)
{
    for (size_t i = 0; language_at(i); i++)
        if (strcasecmp(language_at(i)->code, code) == 0)
            return language_at(i);
    return NULL;
}
