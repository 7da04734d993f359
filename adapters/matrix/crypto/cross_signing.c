#include "adapters/matrix/crypto/cross_signing.h"

#include <sodium.h>

#include "adapters/matrix/crypto/signed_json.h"
#include "common/strings.h"
#include "common/utf8.h"

enum identity_role { ROLE_MASTER, ROLE_SELF_SIGNING, ROLE_USER_SIGNING, ROLE_COUNT };

struct identity {
    uint8_t secret_keys[ROLE_COUNT][crypto_sign_SECRETKEYBYTES];
    char public_keys[ROLE_COUNT][KEY_TEXT_SIZE];
};

static const char *const usages[ROLE_COUNT] = {"master", "self_signing", "user_signing"};

static void derive(struct identity *identity, const uint8_t secret[32], const char *user)
{
    struct arena arena = {0};
    for (int role = 0; role < ROLE_COUNT; role++) {
        uint8_t seed[crypto_sign_SEEDBYTES], public_key[crypto_sign_PUBLICKEYBYTES];
        struct bytes label = bytes_of_text(arena_format(&arena, "cross-signing 1 %s %s", usages[role], user));
        crypto_generichash(seed, sizeof seed, label.data, label.length, secret, 32);
        crypto_sign_seed_keypair(public_key, identity->secret_keys[role], seed);
        sodium_memzero(seed, sizeof seed);
        utf8_copy(identity->public_keys[role], KEY_TEXT_SIZE,
                  base64_write(&arena, (struct bytes){public_key, sizeof public_key}, BASE64_STANDARD));
    }
    arena_free(&arena);
}

static void sign(const struct identity *identity, enum identity_role role, const char *user,
                 struct json_object *object)
{
    struct arena arena = {0};
    uint8_t signature[crypto_sign_BYTES];
    struct bytes message = signed_part(&arena, object);
    crypto_sign_detached(signature, NULL, message.data, message.length, identity->secret_keys[role]);
    add_signature(object, user, identity->public_keys[role],
                  base64_write(&arena, (struct bytes){signature, sizeof signature}, BASE64_STANDARD));
    arena_free(&arena);
}

bool cross_signing_is_master(const uint8_t secret[32], const char *user, const char *master)
{
    struct identity identity;
    derive(&identity, secret, user);
    sodium_memzero(identity.secret_keys, sizeof identity.secret_keys);
    return same_text(identity.public_keys[ROLE_MASTER], master);
}

void cross_signing_sign_device(const uint8_t secret[32], const char *user, struct json_object *description)
{
    struct identity identity;
    derive(&identity, secret, user);
    sign(&identity, ROLE_SELF_SIGNING, user, description);
    sodium_memzero(&identity, sizeof identity);
}

struct json_object *cross_signing_describe(const uint8_t secret[32], const char *user)
{
    struct identity identity;
    derive(&identity, secret, user);
    struct arena arena = {0};
    struct json_object *body = json_object_new_object();
    for (int role = 0; role < ROLE_COUNT; role++) {
        const char *key = identity.public_keys[role];
        struct json_object *object = json_set_object(body, arena_format(&arena, "%s_key", usages[role]));
        json_set_text(object, "user_id", user);
        json_push_text(json_set_array(object, "usage"), usages[role]);
        json_set_text(json_set_object(object, "keys"), arena_format(&arena, "ed25519:%s", key), key);
        if (role != ROLE_MASTER) sign(&identity, ROLE_MASTER, user, object);
    }
    sodium_memzero(&identity, sizeof identity);
    arena_free(&arena);
    return body;
}

static const char *key_in(struct json_object *object, const char *user, enum identity_role role)
{
    struct json_walk keys = json_walk(json_get_object(object, "keys"));
    bool fits = same_text(json_get_text(object, "user_id"), user) &&
                same_text(json_as_text(json_item(json_get_array(object, "usage"), 0)), usages[role]);
    return fits && json_step(&keys) ? json_as_text(keys.value) : NULL;
}

struct public_identity cross_signing_read(struct json_object *response, const char *user)
{
    struct json_object *self_signing = json_get_object(json_get_object(response, "self_signing_keys"), user);
    const char *master =
        key_in(json_get_object(json_get_object(response, "master_keys"), user), user, ROLE_MASTER);
    bool is_signed = has_signature(self_signing, user, master, master);
    return (struct public_identity){master, is_signed ? key_in(self_signing, user, ROLE_SELF_SIGNING) : NULL};
}
