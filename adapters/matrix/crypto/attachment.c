#include "adapters/matrix/crypto/attachment.h"

#include <limits.h>
#include <openssl/evp.h>
#include <sodium.h>
#include <stdlib.h>

#include "adapters/matrix/crypto/signed_json.h"
#include "common/strings.h"

struct file_key {
    uint8_t key[32];
    uint8_t counter[16];
    uint8_t hash[crypto_hash_sha256_BYTES]; /* of the ciphertext */
};

/* Counter mode is its own inverse. */
static struct bytes transform(struct arena *arena, const struct file_key *key, struct bytes input)
{
    uint8_t *output = arena_allocate(arena, input.length + 1, 1);
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    int length = 0;
    if (!cipher || input.length > INT_MAX ||
        !EVP_EncryptInit_ex(cipher, EVP_aes_256_ctr(), NULL, key->key, key->counter) ||
        !EVP_EncryptUpdate(cipher, output, &length, input.data, (int)input.length))
        abort();
    EVP_CIPHER_CTX_free(cipher);
    return (struct bytes){output, input.length};
}

static struct json_object *describe(struct arena *arena, const struct file_key *key)
{
    struct json_object *secrets = json_object_new_object();
    struct json_object *web_key = json_set_object(secrets, "key"), *uses = json_set_array(web_key, "key_ops");
    json_set_text(secrets, "v", "v2");
    json_set_text(secrets, "iv",
                  base64_write(arena, (struct bytes){key->counter, sizeof key->counter}, BASE64_STANDARD));
    json_set_text(json_set_object(secrets, "hashes"), "sha256",
                  base64_write(arena, (struct bytes){key->hash, sizeof key->hash}, BASE64_STANDARD));
    json_set_text(web_key, "kty", "oct");
    json_set_text(web_key, "alg", "A256CTR");
    json_set_flag(web_key, "ext", true);
    json_set_text(web_key, "k",
                  base64_write(arena, (struct bytes){key->key, sizeof key->key}, BASE64_URL_SAFE));
    json_push_text(uses, "encrypt");
    json_push_text(uses, "decrypt");
    return secrets;
}

struct json_object *attachment_encrypt(struct arena *arena, struct bytes plain, struct bytes *ciphertext)
{
    struct file_key key = {0};
    randombytes_buf(key.key, sizeof key.key);
    /* The lower half counts from zero, since clients differ in how it carries over. */
    randombytes_buf(key.counter, sizeof key.counter / 2);
    *ciphertext = transform(arena, &key, plain);
    crypto_hash_sha256(key.hash, ciphertext->data, ciphertext->length);
    return describe(arena, &key);
}

bool attachment_decrypt(struct arena *arena, struct json_object *secrets, struct bytes *bytes)
{
    struct file_key key;
    uint8_t hash[sizeof key.hash];
    struct json_object *web_key = json_get_object(secrets, "key");
    crypto_hash_sha256(hash, bytes->data, bytes->length);
    if (!same_text(json_get_text(web_key, "alg"), "A256CTR") ||
        !base64_read(json_get_text(web_key, "k"), BASE64_URL_SAFE, key.key, sizeof key.key) ||
        !base64_read(json_get_text(secrets, "iv"), BASE64_STANDARD, key.counter, sizeof key.counter) ||
        !base64_read(json_get_text(json_get_object(secrets, "hashes"), "sha256"), BASE64_STANDARD, key.hash,
                     sizeof key.hash) ||
        sodium_memcmp(hash, key.hash, sizeof hash) != 0)
        return false;
    *bytes = transform(arena, &key, *bytes);
    return true;
}
