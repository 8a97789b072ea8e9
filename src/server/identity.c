// Who the person at this computer is.
#include "server/server.h"

#include "base/text.h"
#include "platform/file.h"
#include "platform/file_claim.h"

#include <string.h>
#include <sys/random.h>

enum { ID_DIGITS = 32 }; // the file holds one line of this many hexadecimal digits

static bool read_id(const char *path, Uuid *id)
{
    Buffer bytes = {0};
    const bool is_read = file_read_start(path, 256, &bytes, NULL) == ERR_NONE;
    write_u8(&bytes, 0);
    const char *digits = (const char *)bytes.items;
    digits += strspn(digits, "\xef\xbb\xbf \t\r\n");
    const bool is_id = is_read && strspn(digits, "0123456789abcdefABCDEF") == ID_DIGITS;
    for (size_t i = 0; is_id && i < COUNT_OF(id->words); i++) {
        char word[9] = {0};
        memcpy(word, digits + 8 * i, 8);
        id->words[i] = (uint32_t)strtoul(word, NULL, 16);
    }
    array_free(&bytes);
    return is_id;
}

static bool make_id(const char *path, Uuid *id)
{
    if (getentropy(id->words, sizeof id->words) != 0)
        return false;
    char *line = text_format("%08x%08x%08x%08x\n", id->words[0], id->words[1], id->words[2], id->words[3]);
    const Err result = file_write(path, (Bytes){(const uint8_t *)line, strlen(line)}, NULL);
    free(line);
    return result == ERR_NONE;
}

static Uuid local_id(void)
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
    Hello hello = {.id = local_id()};
    const char *login = getenv("USER");
    snprintf(hello.name, sizeof hello.name, "%s", login && *login ? login : "Player");
    text_make_printable(hello.name);
    return hello;
}
