#include "net/transport/noise.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

typedef enum { TOKEN_END, TOKEN_E, TOKEN_S, TOKEN_EE, TOKEN_ES, TOKEN_SE } Token;

static const Token pattern[NOISE_MESSAGES][5] = {
    {TOKEN_E},
    {TOKEN_E, TOKEN_EE, TOKEN_S, TOKEN_ES},
    {TOKEN_S, TOKEN_SE},
};

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

void start_sodium(void)
{
    if (sodium_init() < 0) {
        fputs("brickyard: libsodium cannot start\n", stderr);
        _Exit(1);
    }
}

static Nonce nonce_of(uint64_t number)
{
    Nonce nonce = {0};
    for (size_t i = 0; i < sizeof number; i++)
        nonce.bytes[4 + i] = (uint8_t)(number >> 8 * i);
    return nonce;
}

static void seal_with(const NoiseKey *key, uint64_t nonce, Bytes context, Bytes plain, uint8_t *out)
{
    crypto_aead_chacha20poly1305_ietf_encrypt(out, NULL, plain.data, plain.size, context.data, context.size,
                                              NULL, nonce_of(nonce).bytes, key->bytes);
}

static bool open_with(const NoiseKey *key, uint64_t nonce, Bytes context, Bytes sealed, uint8_t *out)
{
    return sealed.size >= NOISE_TAG_BYTES &&
           crypto_aead_chacha20poly1305_ietf_decrypt(out, NULL, NULL, sealed.data, sealed.size, context.data,
                                                     context.size, nonce_of(nonce).bytes, key->bytes) == 0;
}

void noise_seal(const NoiseKey *key, uint64_t nonce, Bytes plain, uint8_t *out)
{
    seal_with(key, nonce, (Bytes){0}, plain, out);
}

bool noise_open(const NoiseKey *key, uint64_t nonce, Bytes sealed, uint8_t *out)
{
    return open_with(key, nonce, (Bytes){0}, sealed, out);
}

// HKDF with two outputs. `first` may be `chain`.
static void derive_two(const NoiseKey *chain, Bytes material, NoiseKey *first, NoiseKey *second)
{
    uint8_t extracted[32], block[33] = {1};
    crypto_auth_hmacsha256(extracted, material.data, material.size, chain->bytes);
    crypto_auth_hmacsha256(first->bytes, block, 1, extracted);
    memcpy(block, first->bytes, 32);
    block[32] = 2;
    crypto_auth_hmacsha256(second->bytes, block, sizeof block, extracted);
    sodium_memzero(extracted, sizeof extracted);
    sodium_memzero(block, sizeof block);
}

static Bytes hash_of(const Handshake *handshake)
{
    return (Bytes){handshake->hash, sizeof handshake->hash};
}

static void mix_hash(Handshake *handshake, Bytes bytes)
{
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, handshake->hash, sizeof handshake->hash);
    crypto_hash_sha256_update(&state, bytes.data, bytes.size);
    crypto_hash_sha256_final(&state, handshake->hash);
}

// Fails for a public key of low order, which would make the secret known to all.
static bool mix_secret(Handshake *handshake, Token token)
{
    const bool is_ours_lasting = token == (handshake->is_initiator ? TOKEN_SE : TOKEN_ES);
    const bool is_theirs_lasting = token == (handshake->is_initiator ? TOKEN_ES : TOKEN_SE);
    const KeyPair *ours = is_ours_lasting ? &handshake->lasting : &handshake->ephemeral;
    const PublicKey *theirs = is_theirs_lasting ? &handshake->their_lasting : &handshake->their_ephemeral;
    uint8_t shared[KEY_BYTES];
    if (crypto_scalarmult(shared, ours->secret, theirs->bytes) != 0)
        return false;
    derive_two(&handshake->chain, (Bytes){shared, sizeof shared}, &handshake->chain, &handshake->key);
    sodium_memzero(shared, sizeof shared);
    handshake->has_key = true;
    handshake->nonce = 0;
    return true;
}

static size_t tag_bytes(const Handshake *handshake)
{
    return handshake->has_key ? NOISE_TAG_BYTES : 0;
}

static void encrypt_and_hash(Handshake *handshake, Bytes plain, Buffer *message)
{
    const size_t size = plain.size + tag_bytes(handshake);
    uint8_t *out = buffer_extend(message, size);
    if (handshake->has_key)
        seal_with(&handshake->key, handshake->nonce++, hash_of(handshake), plain, out);
    else if (size)
        memcpy(out, plain.data, size);
    mix_hash(handshake, (Bytes){out, size});
}

static bool decrypt_and_hash(Handshake *handshake, Reader *reader, size_t plain_size, uint8_t *out)
{
    const Bytes sealed = read_bytes(reader, plain_size + tag_bytes(handshake));
    if (reader->failed || (handshake->has_key &&
                           !open_with(&handshake->key, handshake->nonce++, hash_of(handshake), sealed, out)))
        return false;
    if (!handshake->has_key && plain_size)
        memcpy(out, sealed.data, plain_size);
    mix_hash(handshake, sealed);
    return true;
}

void noise_begin(Handshake *handshake, bool is_initiator, const KeyPair *lasting, const KeyPair *ephemeral,
                 Bytes prologue)
{
    static const char name[] = "Noise_XX_25519_ChaChaPoly_SHA256";
    static_assert(sizeof name - 1 == sizeof handshake->hash, "a name of this length is used as it is");
    *handshake = (Handshake){.is_initiator = is_initiator, .lasting = *lasting, .ephemeral = *ephemeral};
    memcpy(handshake->hash, name, sizeof handshake->hash);
    memcpy(handshake->chain.bytes, name, sizeof handshake->chain.bytes);
    mix_hash(handshake, prologue);
}

static const Token *next_tokens(Handshake *handshake, bool is_writing)
{
    assert(handshake->messages < NOISE_MESSAGES);
    assert(is_writing == (handshake->is_initiator == (handshake->messages % 2 == 0)));
    return pattern[handshake->messages++];
}

bool noise_write(Handshake *handshake, Bytes payload, Buffer *message)
{
    for (const Token *token = next_tokens(handshake, true); *token != TOKEN_END; token++) {
        if (*token == TOKEN_E) {
            write_bytes(message, handshake->ephemeral.public_key.bytes, KEY_BYTES);
            mix_hash(handshake, (Bytes){handshake->ephemeral.public_key.bytes, KEY_BYTES});
        } else if (*token == TOKEN_S) {
            encrypt_and_hash(handshake, (Bytes){handshake->lasting.public_key.bytes, KEY_BYTES}, message);
        } else if (!mix_secret(handshake, *token)) {
            return false;
        }
    }
    encrypt_and_hash(handshake, payload, message);
    return true;
}

static bool read_token(Handshake *handshake, Token token, Reader *reader)
{
    if (token == TOKEN_S)
        return decrypt_and_hash(handshake, reader, KEY_BYTES, handshake->their_lasting.bytes);
    if (token != TOKEN_E)
        return mix_secret(handshake, token);
    const Bytes key = read_bytes(reader, KEY_BYTES);
    if (reader->failed)
        return false;
    memcpy(handshake->their_ephemeral.bytes, key.data, KEY_BYTES);
    mix_hash(handshake, key);
    return true;
}

bool noise_read(Handshake *handshake, Bytes message, Buffer *payload)
{
    Reader reader = reader_of(message);
    for (const Token *token = next_tokens(handshake, false); *token != TOKEN_END; token++) {
        if (!read_token(handshake, *token, &reader))
            return false;
    }
    if (reader_left(&reader) < tag_bytes(handshake))
        return false;
    const size_t size = reader_left(&reader) - tag_bytes(handshake);
    return decrypt_and_hash(handshake, &reader, size, buffer_extend(payload, size));
}

void noise_split(Handshake *handshake, NoiseKey *sending, NoiseKey *receiving)
{
    assert(handshake->messages == NOISE_MESSAGES);
    const bool is_initiator = handshake->is_initiator;
    derive_two(&handshake->chain, (Bytes){(const uint8_t *)"", 0}, is_initiator ? sending : receiving,
               is_initiator ? receiving : sending);
    sodium_memzero(handshake, sizeof *handshake);
}
