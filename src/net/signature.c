#include "net/signature.h"

#include "base/text.h"
#include "net/transport/noise.h"

#include <inttypes.h>
#include <sodium.h>

KeyText sha256_text(Bytes bytes)
{
    uint8_t hash[crypto_hash_sha256_BYTES];
    KeyText hex;
    crypto_hash_sha256(hash, bytes.size ? bytes.data : (const uint8_t *)"", bytes.size);
    sodium_bin2hex(hex.text, sizeof hex.text, hash, sizeof hash);
    return hex;
}

static KeyText derive_pair(const KeyPair *keys, uint8_t secret[crypto_sign_SECRETKEYBYTES])
{
    static const uint8_t purpose[] = "Brickyard signing key";
    uint8_t seed[crypto_sign_SEEDBYTES];
    PublicKey signer;
    start_sodium();
    crypto_generichash(seed, sizeof seed, keys->secret, KEY_BYTES, purpose, sizeof purpose - 1);
    crypto_sign_seed_keypair(signer.bytes, secret, seed);
    return key_text(&signer);
}

KeyText signer_of(const KeyPair *keys)
{
    return derive_pair(keys, (uint8_t[crypto_sign_SECRETKEYBYTES]){0});
}

bool text_is_hex(const char *text, size_t digits)
{
    return strspn(text, "0123456789abcdef") == digits && !text[digits];
}

static char *statement_of(SignedTarget target, const Signature *signature)
{
    return text_format("brickyard-gallery-1\n%s\n%s\n%s\n%" PRId64 "\n%s\n%s", target.host, target.method,
                       target.path, signature->time, signature->nonce, signature->body_hash.text);
}

char *signature_make(const KeyPair *keys, SignedTarget target, Bytes body, int64_t unix_seconds)
{
    uint8_t secret[crypto_sign_SECRETKEYBYTES], nonce[16], seal[crypto_sign_BYTES];
    Signature signature = {derive_pair(keys, secret), sha256_text(body), .time = unix_seconds};
    randombytes_buf(nonce, sizeof nonce);
    sodium_bin2hex(signature.nonce, sizeof signature.nonce, nonce, sizeof nonce);
    char *statement = statement_of(target, &signature), hex[2 * sizeof seal + 1];
    crypto_sign_detached(seal, NULL, (const uint8_t *)statement, strlen(statement), secret);
    free(statement);
    return text_format("Brickyard %s %" PRId64 " %s %s %s", signature.signer.text, signature.time,
                       signature.nonce, signature.body_hash.text,
                       sodium_bin2hex(hex, sizeof hex, seal, sizeof seal));
}

Err signature_check(const char *header, SignedTarget target, Signature *out, Error *error)
{
    uint8_t seal[crypto_sign_BYTES];
    char time[16], hex[2 * sizeof seal + 1], more;
    PublicKey signer;
    Signature read = {0};
    if (sscanf(header, "Brickyard %64s %15[0-9] %32s %64s %128s %c", read.signer.text, time, read.nonce,
               read.body_hash.text, hex, &more) != 5 ||
        !text_is_hex(read.signer.text, 64) || !text_is_hex(read.nonce, 32) ||
        !text_is_hex(read.body_hash.text, 64) || !text_is_hex(hex, 128) ||
        !key_from_text(read.signer.text, &signer))
        return error_set(error, ERR_INVALID,
                         "Authorization must be: Brickyard KEY TIME NONCE SHA256 SIGNATURE");
    read.time = strtoll(time, NULL, 10);
    start_sodium();
    sodium_hex2bin(seal, sizeof seal, hex, strlen(hex), NULL, NULL, NULL);
    char *statement = statement_of(target, &read);
    const bool holds =
        crypto_sign_verify_detached(seal, (const uint8_t *)statement, strlen(statement), signer.bytes) == 0;
    free(statement);
    if (!holds)
        return error_set(error, ERR_DENIED, "the signature is not that of this request");
    *out = read;
    return ERR_NONE;
}
