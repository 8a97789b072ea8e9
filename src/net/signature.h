// net/signature.h: signs a request to a gallery, and checks that. docs/gallery-api.md has the format.
#pragma once

#include "base/bytes.h"
#include "net/keys.h"

KeyText sha256_text(Bytes bytes);
// The public half of the Ed25519 pair that follows from those keys, which cannot sign themselves.
KeyText signer_of(const KeyPair *keys);
bool text_is_hex(const char *text, size_t digits); // exactly so many, in lower case

typedef struct {
    const char *host; // as in the header of that name
    const char *method, *path;
} SignedTarget;

// The value of the header Authorization. The caller frees it.
char *signature_make(const KeyPair *keys, SignedTarget target, Bytes body, int64_t unix_seconds);

// The caller has yet to compare these with the clock, the nonces that it has seen, and the body.
typedef struct {
    KeyText signer, body_hash;
    char nonce[33];
    int64_t time;
} Signature;
MUST_USE Err signature_check(const char *header, SignedTarget target, Signature *out, Error *error);
