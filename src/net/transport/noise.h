// net/transport/noise.h: Noise_XX_25519_ChaChaPoly_SHA256, from libsodium's primitives.
//
//     -> e
//     <- e, ee, s, es
//     -> s, se
#pragma once

#include "base/bytes.h"
#include "net/keys.h"

enum {
    NOISE_TAG_BYTES = 16,
    NOISE_MESSAGES = 3,
};

typedef struct {
    uint8_t bytes[32];
} NoiseKey;

typedef struct {
    bool is_initiator, has_key;
    int messages; // written or read so far
    uint8_t hash[32];
    NoiseKey chain, key;
    uint64_t nonce;
    KeyPair lasting, ephemeral;
    PublicKey their_lasting, their_ephemeral;
} Handshake;

void start_sodium(void); // before any use of it. Any thread may call it, any number of times

void noise_begin(Handshake *handshake, bool is_initiator, const KeyPair *lasting, const KeyPair *ephemeral,
                 Bytes prologue);
// The two sides take turns. Both append to their buffer, and after a failure the handshake is of no more use.
MUST_USE bool noise_write(Handshake *handshake, Bytes payload, Buffer *message);
MUST_USE bool noise_read(Handshake *handshake, Bytes message, Buffer *payload);
// After the last message. It wipes the handshake.
void noise_split(Handshake *handshake, NoiseKey *sending, NoiseKey *receiving);

// `out` gets NOISE_TAG_BYTES more, or fewer, than the input has. No nonce may seal twice under one key.
void noise_seal(const NoiseKey *key, uint64_t nonce, Bytes plain, uint8_t *out);
MUST_USE bool noise_open(const NoiseKey *key, uint64_t nonce, Bytes sealed, uint8_t *out);
