#include "server/identity.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/file.h"

#include <string.h>

#define NAME_FILE "player-name"

static const char blanks[] = " \t\r\n";

Err local_keys(KeyPair *out, Error *error)
{
    char *path = user_data_path("player.key");
    const Err result = key_pair_open(path, out, error);
    free(path);
    return result;
}

Uuid local_id(void)
{
    KeyPair keys;
    return local_keys(&keys, NULL) == ERR_NONE ? key_player_id(&keys.public_key) : (Uuid){{0, 0, 0, 1}};
}

static Err take_name(const char *text, Hello *out, Error *error)
{
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1]))
        length--;
    if (!length)
        return error_set(error, ERR_INVALID, "a name cannot be empty");
    if (length > NAME_MAX_BYTES)
        return error_set(error, ERR_LIMIT, "a name has at most %d bytes", NAME_MAX_BYTES);
    Hello hello = {0};
    memcpy(hello.name, text, length);
    text_make_printable(hello.name);
    if (strncmp(hello.name, text, length) != 0)
        return error_set(error, ERR_INVALID, "a name cannot hold control characters or broken UTF-8");
    *out = hello;
    return ERR_NONE;
}

static bool read_name(Hello *out)
{
    Buffer bytes = {0};
    char *path = user_data_path(NAME_FILE);
    const bool is_read = file_read(path, 4096, &bytes, NULL) == ERR_NONE;
    char *text = text_from_file(buffer_bytes(&bytes));
    const bool is_name = is_read && take_name(text, out, NULL) == ERR_NONE;
    free(text);
    free(path);
    array_free(&bytes);
    return is_name;
}

Hello local_hello(void)
{
    Hello hello;
    const char *login = getenv("USER");
    if (read_name(&hello) || (login && take_name(login, &hello, NULL) == ERR_NONE))
        return hello;
    return (Hello){.name = "Player"};
}

Err local_set_name(const char *name, Error *error)
{
    Hello hello;
    TRY(take_name(name, &hello, error));
    char *folder = user_data_path(""), *path = user_data_path(NAME_FILE),
         *line = text_format("%s\n", hello.name);
    Err result = folder_make(folder, error);
    result = result ? result : file_write(path, (Bytes){(const uint8_t *)line, strlen(line)}, error);
    if (result != ERR_NONE)
        error_prefix(error, "%s", path);
    free(line);
    free(path);
    free(folder);
    return result;
}
