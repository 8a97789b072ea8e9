#include "net/keys.h"

#include "base/format_version.h"
#include "base/text.h"
#include "net/transport/lines.h"
#include "net/transport/noise.h"
#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FINGERPRINT_GROUPS = 5 };

// BLAKE2b. Each purpose yields unrelated bytes.
static void derive(const char *purpose, const void *from, size_t from_size, uint8_t out[KEY_BYTES])
{
    start_sodium();
    crypto_generichash(out, KEY_BYTES, from, from_size, (const uint8_t *)purpose, strlen(purpose));
}

KeyPair key_pair_from_secret(const uint8_t secret[KEY_BYTES])
{
    start_sodium();
    KeyPair pair;
    memcpy(pair.secret, secret, KEY_BYTES);
    crypto_scalarmult_base(pair.public_key.bytes, pair.secret);
    return pair;
}

KeyPair key_pair_random(void)
{
    start_sodium();
    KeyPair pair;
    crypto_box_keypair(pair.public_key.bytes, pair.secret);
    return pair;
}

KeyPair key_pair_from_seed(uint64_t seed)
{
    uint8_t bytes[sizeof seed], secret[KEY_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(seed >> 8 * i);
    derive("Brickyard seeded key", bytes, sizeof bytes, secret);
    return key_pair_from_secret(secret);
}

bool key_equal(const PublicKey *a, const PublicKey *b)
{
    return memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}

Uuid key_player_id(const PublicKey *key)
{
    uint8_t hash[KEY_BYTES];
    derive("Brickyard player id", key->bytes, KEY_BYTES, hash);
    Reader reader = reader_of((Bytes){hash, sizeof hash});
    Uuid id;
    for (size_t i = 0; i < COUNT_OF(id.words); i++)
        id.words[i] = read_u32(&reader);
    // The marks of a UUID of version 8. They also keep it from being all ones, or all zeros.
    id.words[1] = (id.words[1] & 0xffff0fffU) | 0x8000U;
    id.words[2] = (id.words[2] & 0x3fffffffU) | 0x80000000U;
    return id;
}

static KeyText to_hex(const uint8_t bytes[KEY_BYTES])
{
    KeyText hex;
    sodium_bin2hex(hex.text, sizeof hex.text, bytes, KEY_BYTES);
    return hex;
}

static bool from_hex(const char *text, uint8_t out[KEY_BYTES])
{
    const size_t digits = strlen(text);
    return digits == 2 * (size_t)KEY_BYTES &&
           sodium_hex2bin(out, KEY_BYTES, text, digits, NULL, NULL, NULL) == 0;
}

KeyText key_text(const PublicKey *key)
{
    return to_hex(key->bytes);
}

bool key_from_text(const char *text, PublicKey *out)
{
    return from_hex(text, out->bytes);
}

KeyText key_fingerprint(const PublicKey *key)
{
    uint8_t hash[KEY_BYTES];
    derive("Brickyard fingerprint", key->bytes, KEY_BYTES, hash);
    const KeyText digits = to_hex(hash);
    KeyText grouped = {0};
    for (size_t i = 0; i < FINGERPRINT_GROUPS; i++) {
        memcpy(grouped.text + 5 * i, digits.text + 4 * i, 4);
        grouped.text[5 * i + 4] = i + 1 < FINGERPRINT_GROUPS ? '-' : 0;
    }
    return grouped;
}

// The file states the public key too, or a changed digit would silently make its owner someone else.
static Err parse_pair(const Lines *lines, KeyPair *out, Error *error)
{
    KeyPair stated;
    int secrets = 0, publics = 0;
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = &lines->items[i];
        if (!line->word)
            continue;
        if (strcasecmp(line->word, "secret") == 0 && from_hex(line->rest, stated.secret))
            secrets++;
        else if (strcasecmp(line->word, "public") == 0 && from_hex(line->rest, stated.public_key.bytes))
            publics++;
        else
            return error_set(error, ERR_CORRUPT, "line %zu is not a key", i + 1);
    }
    if (secrets != 1 || publics != 1)
        return error_set(error, ERR_CORRUPT, "it must hold one secret and one public key");
    *out = key_pair_from_secret(stated.secret);
    if (!key_equal(&out->public_key, &stated.public_key))
        return error_set(error, ERR_CORRUPT, "its two keys do not belong together");
    return ERR_NONE;
}

static Err read_pair(const char *path, KeyPair *out, Error *error)
{
    Lines lines;
    TRY(lines_read(path, &lines, error));
    Err result = ERR_NONE;
    for (size_t i = 0; i < lines.count && !result; i++) // the first version has no such line
        if (lines.items[i].word && strcasecmp(lines.items[i].word, "version") == 0)
            result = format_check_version(strtoull(lines.items[i].rest, NULL, 10), 1, error);

    if (!result && (result = parse_pair(&lines, out, error)) != ERR_NONE)
        error_prefix(error, "the key file is damaged (restore it, or remove it to get a new identity)");
    lines_free(&lines);
    return result;
}

static bool write_new_pair(int descriptor)
{
    const KeyPair pair = key_pair_random();
    return dprintf(
               descriptor,
               "# A Brickyard identity. Keep a copy, and show the secret to nobody.\nsecret %s\npublic %s\n",
               to_hex(pair.secret).text, key_text(&pair.public_key).text) > 0 &&
           fsync(descriptor) == 0;
}

// It succeeds too if another program was first. File systems have one or the other way of not replacing.
static bool put_unless_there(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 || errno == EEXIST ||
           link(from, to) == 0 || errno == EEXIST;
}

static Err make_file_in(const char *folder, const char *path, Error *error)
{
    TRY(folder_make(folder, error));
    char *temporary = text_format("%s/.brickyard-key-XXXXXX", folder);
    const int descriptor = mkostemp(temporary, O_CLOEXEC); // with mode 0600 from the start
    const bool is_made = descriptor >= 0 && write_new_pair(descriptor) && put_unless_there(temporary, path);
    const Err result = is_made ? ERR_NONE : error_set(error, ERR_IO, "cannot write it: %s", strerror(errno));
    if (descriptor >= 0) {
        close(descriptor);
        unlink(temporary);
    }
    free(temporary);
    const int listing = open(folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (listing >= 0) {
        fsync(listing);
        close(listing);
    }
    return result;
}

Err key_pair_open(const char *path, KeyPair *out, Error *error)
{
    Err result = ERR_NONE;
    struct stat status;
    if (lstat(path, &status) != 0) {
        char *folder = text_from_bytes(path, (size_t)(path_file_name(path) - path));
        result = make_file_in(*folder ? folder : ".", path, error);
        free(folder);
    }
    result = result ? result : read_pair(path, out, error);
    if (result != ERR_NONE)
        error_prefix(error, "%s", path);
    return result;
}
