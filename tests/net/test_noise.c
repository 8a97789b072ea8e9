#include "net/transport/noise.h"
#include "support/test.h"

#include <sodium.h>
#include <string.h>

// The vector for Noise_XX_25519_ChaChaPoly_SHA256 that the Cacophony project publishes.
static const char prologue[] = "4a6f686e2047616c74";
static const char *const secrets[2][2] = {
    {"e61ef9919cde45dd5f82166404bd08e38bceb5dfdfded0a34c8df7ed542214d1",
     "893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a"},
    {"4a3acbfdb163dec651dfa3194dece676d437029c62a408b4c5ea9114246e4893",
     "bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b"},
};
static const char handshake_hash[] = "c8e5f64e846193be2a834104c2a009868d6c9f3bd3c186299888b488b2f1f58e";
static const struct {
    const char *payload, *sealed;
} messages[] = {
    {"4c756477696720766f6e204d69736573",
     "ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3afa4c79444c756477696720766f6e204d69736573"},
    {"4d757272617920526f746862617264",
     "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f14480884381cbad1f276e038c48378ffce2b65285"
     "e08d6b68aaa3629a5a8639392490e5b9bd5269c2f1e4f488ed8831161f19b7815528f8982ffe09be9b5c412f8a0db50f"
     "8814c7194e83f23dbd8d162c9326ad"},
    {"462e20412e20486179656b",
     "c7195ffacac1307ff99046f219750fc47693e23c3cb08b89c2af808b444850a80ae475b9df0f169ae80a89be0865b57f"
     "58c9fea0d4ec82a286427402f113e4b6ae769a1d95941d49b25030"},
    {"4361726c204d656e676572", "96763ed773f8e47bb3712f0e29b3060ffc956ffc146cee53d5e1df"},
    {"4a65616e2d426170746973746520536179",
     "3e40f15f6f3a46ae446b253bf8b1d9ffb6ed9b174d272328ff91a7e2e5c79c07f5"},
    {"457567656e2042f6686d20766f6e2042617765726b",
     "eb3f3515110702e047a6c9da4478b6ead94873c11c0f2d710ddb3f09fce024b3a58502ae3f"},
};

typedef struct {
    uint8_t data[128];
    size_t size;
} Binary;

static Binary binary(const char *hex)
{
    Binary out;
    assert_int_equal(sodium_hex2bin(out.data, sizeof out.data, hex, strlen(hex), NULL, &out.size, NULL), 0);
    return out;
}

static Bytes bytes_of(const Binary *binary)
{
    return (Bytes){binary->data, binary->size};
}

static void begin(Handshake sides[2])
{
    const Binary start = binary(prologue);
    for (size_t i = 0; i < 2; i++) {
        const KeyPair lasting = key_pair_from_secret(binary(secrets[i][0]).data);
        const KeyPair ephemeral = key_pair_from_secret(binary(secrets[i][1]).data);
        noise_begin(&sides[i], i == 0, &lasting, &ephemeral, bytes_of(&start));
    }
}

static void pass_message(Handshake sides[2], size_t index)
{
    const Binary payload = binary(messages[index].payload), sealed = binary(messages[index].sealed);
    Buffer written = {0}, read = {0};
    assert_true(noise_write(&sides[index % 2], bytes_of(&payload), &written));
    assert_true(bytes_equal(buffer_bytes(&written), bytes_of(&sealed)));
    assert_true(noise_read(&sides[1 - index % 2], bytes_of(&sealed), &read));
    assert_true(bytes_equal(buffer_bytes(&read), bytes_of(&payload)));
    array_free(&written);
    array_free(&read);
}

TEST(it_matches_the_published_vector)
{
    Handshake sides[2];
    begin(sides);
    for (size_t i = 0; i < NOISE_MESSAGES; i++)
        pass_message(sides, i);
    NoiseKey sending[2], receiving[2];
    assert_true(key_equal(&sides[0].their_lasting, &sides[1].lasting.public_key));
    assert_true(key_equal(&sides[1].their_lasting, &sides[0].lasting.public_key));
    for (size_t i = 0; i < 2; i++) {
        assert_memory_equal(sides[i].hash, binary(handshake_hash).data, sizeof sides[i].hash);
        noise_split(&sides[i], &sending[i], &receiving[i]);
    }
    for (size_t i = NOISE_MESSAGES; i < COUNT_OF(messages); i++) {
        const Binary payload = binary(messages[i].payload), sealed = binary(messages[i].sealed);
        const uint64_t nonce = (i - NOISE_MESSAGES) / 2;
        Binary out;
        noise_seal(&sending[i % 2], nonce, bytes_of(&payload), out.data);
        assert_memory_equal(out.data, sealed.data, sealed.size);
        assert_true(noise_open(&receiving[1 - i % 2], nonce, bytes_of(&sealed), out.data));
        assert_memory_equal(out.data, payload.data, payload.size);
        assert_false(noise_open(&receiving[1 - i % 2], nonce + 1, bytes_of(&sealed), out.data));
    }
}

static bool is_read(Handshake reader, Bytes message)
{
    Buffer payload = {0};
    const bool result = noise_read(&reader, message, &payload);
    array_free(&payload);
    return result;
}

TEST(a_changed_or_shortened_message_is_refused)
{
    Handshake sides[2];
    begin(sides);
    for (size_t i = 1; i < NOISE_MESSAGES; i++) {
        pass_message(sides, i - 1);
        Binary sealed = binary(messages[i].sealed);
        const Handshake *reader = &sides[1 - i % 2];
        assert_true(is_read(*reader, bytes_of(&sealed)));
        for (size_t at = 0; at < sealed.size; at++) {
            assert_false(is_read(*reader, (Bytes){sealed.data, at}));
            sealed.data[at] ^= 0x80;
            assert_false(is_read(*reader, bytes_of(&sealed)));
            sealed.data[at] ^= 0x80;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_matches_the_published_vector),
        cmocka_unit_test(a_changed_or_shortened_message_is_refused),
    };
    return cmocka_run_group_tests_name("noise", tests, NULL, NULL);
}
