// Who the person at this computer is.
#include "server/server.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/file_claim.h"

#include <ctype.h>
#include <string.h>
#include <sys/random.h>

enum { ID_DIGITS = 32 }; // the file holds one line of this many hexadecimal digits

// It may also be typed with dashes, as the game shows ids.
static bool read_id(const char *path, Uuid *id)
{
    Buffer bytes = {0};
    const bool is_read = file_read_start(path, 1024, &bytes, NULL) == ERR_NONE;
    char *text = text_from_file(buffer_bytes(&bytes));
    size_t count = 0;
    *id = (Uuid){0};
    for (const char *at = text + strspn(text, " \t\r\n"); *at == '-' || isxdigit((uint8_t)*at); at++) {
        if (*at != '-' && count < ID_DIGITS)
            id->words[count / 8] = id->words[count / 8] << 4 | (uint32_t)strtoul((char[]){*at, 0}, NULL, 16);
        count += *at != '-';
    }
    free(text);
    array_free(&bytes);
    return is_read && count == ID_DIGITS;
}

static bool make_id(const char *path, Uuid *id)
{
    if (getentropy(id->words, sizeof id->words) != 0)
        return false;
    char *kept = text_format("%s.old", path); // One that was mistyped may yet be mended.
    rename(path, kept);
    free(kept);
    char *line = text_format("%08x%08x%08x%08x\n", id->words[0], id->words[1], id->words[2], id->words[3]);
    const Err result = file_write(path, (Bytes){(const uint8_t *)line, strlen(line)}, NULL);
    free(line);
    return result == ERR_NONE;
}

Uuid local_id(void)
{
    char *folder = user_data_path(""), *path = user_data_path("player-id");
    FileClaim *claim = folder_make(folder, NULL) == ERR_NONE ? file_claim_waiting(folder) : NULL;
    Uuid id;
    if (!read_id(path, &id) && !make_id(path, &id))
        id = (Uuid){{0, 0, 0, 1}}; // with nowhere to keep one, this is at least the same next time
    file_claim_release(claim);
    free(path);
    free(folder);
    return id;
}

Hello local_hello(void)
{
    Hello hello = {0};
    const char *login = getenv("USER");
    snprintf(hello.name, sizeof hello.name, "%s", login && *login ? login : "Player");
    text_make_printable(hello.name);
    return hello;
}
