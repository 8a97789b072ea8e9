#include "client/language.h"

#include "base/text.h"
#include "base/words.h"
#include "platform/process.h"
#include "server/keeping/places.h"

#include <locale.h>
#include <strings.h>

void language_start(void)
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
}

const Language *language_at(size_t index)
{
    static const Language languages[] = {{"en", "English"}, {"es", "Español (traducción automática)"}};
    return index < 2 ? &languages[index] : NULL;
}

const Language *language_find(const char *code)
{
    for (size_t i = 0; language_at(i); i++)
        if (strcasecmp(language_at(i)->code, code) == 0)
            return language_at(i);
    return NULL;
}
