// net/keys.h: the X25519 key pairs that are the identity of a player or a server.
#pragma once

#include "world/catalog.h"

enum { KEY_BYTES = 32 };

typedef struct {
    uint8_t bytes[KEY_BYTES];
} PublicKey;

typedef struct {
    PublicKey public_key;
    uint8_t secret[KEY_BYTES];
} KeyPair;

// Loads the file, or makes it and its folder: for its owner alone, and whole or not at all. Programs that
// start at once get the same pair. A damaged file is left as it is. The error names the file.
MUST_USE Err key_pair_open(const char *path, KeyPair *out, Error *error);

KeyPair key_pair_random(void);
KeyPair key_pair_from_secret(const uint8_t secret[KEY_BYTES]);
KeyPair key_pair_from_seed(uint64_t seed); // for tests and benchmarks: anyone can guess it

bool key_equal(const PublicKey *a, const PublicKey *b);
// Never the public owner's id.
Uuid key_player_id(const PublicKey *key);

typedef struct {
    char text[2 * KEY_BYTES + 1];
} KeyText;

KeyText key_text(const PublicKey *key);               // 64 hexadecimal digits
bool key_from_text(const char *text, PublicKey *out); // exactly those, in either letter case
KeyText key_fingerprint(const PublicKey *key);        // for people to compare: 3f2a-91c0-7b1e-55d4-e802
