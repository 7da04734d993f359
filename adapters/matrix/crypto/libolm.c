/* libolm leaves memory and randomness to its caller, and destroys every message and pickle that it reads,
 * even to measure it: hence the many copies. */
#include "adapters/matrix/crypto/libolm.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/matrix/crypto/olm_library.h"
#include "common/utf8.h"

/* The store seals what is saved, so libolm's own encryption of it needs no secret. */
#define PICKLE_KEY "chancellor", sizeof "chancellor" - 1

struct olm_account {
    OlmAccount *olm;
};

struct outbound_group {
    OlmOutboundGroupSession *olm;
};

/* For calls that fail only if we use them wrongly. */
static void must(size_t result)
{
    if (result == olm_library()->olm_error()) abort();
}

static void *random_bytes(size_t length)
{
    void *bytes = allocate(length + 1, 1);
    randombytes_buf(bytes, length);
    return bytes;
}

static void discard(void *secret, size_t length)
{
    sodium_memzero(secret, length);
    free(secret);
}

static void *text_space(struct arena *arena, size_t length)
{
    return arena_allocate(arena, length + 1, 1);
}

static struct olm_account *empty_account(void)
{
    struct olm_account *account = allocate(1, sizeof *account);
    account->olm = olm_library()->olm_account(allocate(olm_library()->olm_account_size(), 1));
    return account;
}

struct olm_account *account_new(void)
{
    struct olm_account *account = empty_account();
    size_t length = olm_library()->olm_create_account_random_length(account->olm);
    void *random = random_bytes(length);
    must(olm_library()->olm_create_account(account->olm, random, length));
    discard(random, length);
    return account;
}

struct olm_account *account_load(const char *saved)
{
    struct olm_account *account = empty_account();
    char *copy = copy_string(saved);
    size_t result = olm_library()->olm_unpickle_account(account->olm, PICKLE_KEY, copy, strlen(saved));
    discard(copy, strlen(saved));
    if (result != olm_library()->olm_error()) return account;
    account_free(account);
    return NULL;
}

const char *account_save(struct olm_account *account, struct arena *arena)
{
    size_t length = olm_library()->olm_pickle_account_length(account->olm);
    char *saved = text_space(arena, length);
    must(olm_library()->olm_pickle_account(account->olm, PICKLE_KEY, saved, length));
    return saved;
}

void account_free(struct olm_account *account)
{
    if (account) discard(account->olm, olm_library()->olm_account_size());
    free(account);
}

struct device_keys account_keys(struct olm_account *account)
{
    struct device_keys keys;
    size_t length = olm_library()->olm_account_identity_keys_length(account->olm);
    char *text = allocate(length, 1);
    must(olm_library()->olm_account_identity_keys(account->olm, text, length));
    struct json_object *object = json_read(text, length, NULL);
    utf8_copy(keys.curve25519, sizeof keys.curve25519, json_get_text(object, "curve25519"));
    utf8_copy(keys.ed25519, sizeof keys.ed25519, json_get_text(object, "ed25519"));
    json_object_put(object);
    free(text);
    return keys;
}

const char *account_sign(struct olm_account *account, struct arena *arena, struct bytes message)
{
    size_t length = olm_library()->olm_account_signature_length(account->olm);
    char *signature = text_space(arena, length);
    must(olm_library()->olm_account_sign(account->olm, message.data, message.length, signature, length));
    return signature;
}

void account_add_one_time_keys(struct olm_account *account, size_t count)
{
    size_t length = olm_library()->olm_account_generate_one_time_keys_random_length(account->olm, count);
    void *random = random_bytes(length);
    must(olm_library()->olm_account_generate_one_time_keys(account->olm, count, random, length));
    discard(random, length);
}

void account_add_fallback_key(struct olm_account *account)
{
    size_t length = olm_library()->olm_account_generate_fallback_key_random_length(account->olm);
    void *random = random_bytes(length);
    must(olm_library()->olm_account_generate_fallback_key(account->olm, random, length));
    discard(random, length);
}

void account_forget_old_fallback_key(struct olm_account *account)
{
    olm_library()->olm_account_forget_old_fallback_key(account->olm);
}

struct json_object *account_unpublished(struct olm_account *account, enum key_kind kind)
{
    size_t length = kind == KEY_FALLBACK
                        ? olm_library()->olm_account_unpublished_fallback_key_length(account->olm)
                        : olm_library()->olm_account_one_time_keys_length(account->olm);
    char *text = allocate(length + 1, 1);
    must(kind == KEY_FALLBACK
             ? olm_library()->olm_account_unpublished_fallback_key(account->olm, text, length)
             : olm_library()->olm_account_one_time_keys(account->olm, text, length));
    struct json_object *whole = json_read(text, strlen(text), NULL);
    struct json_object *keys = json_object_get(json_get_object(whole, "curve25519"));
    json_object_put(whole);
    free(text);
    return keys ? keys : json_object_new_object();
}

void account_mark_published(struct olm_account *account)
{
    olm_library()->olm_account_mark_keys_as_published(account->olm);
}

static OlmSession *empty_session(void)
{
    return olm_library()->olm_session(allocate(olm_library()->olm_session_size(), 1));
}

static OlmSession *load_session(const char *saved)
{
    if (!saved) return NULL;
    OlmSession *session = empty_session();
    char *copy = copy_string(saved);
    size_t result = olm_library()->olm_unpickle_session(session, PICKLE_KEY, copy, strlen(saved));
    discard(copy, strlen(saved));
    if (result != olm_library()->olm_error()) return session;
    discard(session, olm_library()->olm_session_size());
    return NULL;
}

/* Frees the session, and first saves it if all went well. */
static void close_session(struct arena *arena, OlmSession *session, bool went_well, const char **saved)
{
    if (went_well) {
        size_t length = olm_library()->olm_pickle_session_length(session);
        char *text = text_space(arena, length);
        must(olm_library()->olm_pickle_session(session, PICKLE_KEY, text, length));
        *saved = text;
    }
    discard(session, olm_library()->olm_session_size());
}

const char *session_create_outbound(struct arena *arena, struct olm_account *account, const char *their_key,
                                    const char *one_time_key)
{
    const char *saved = NULL;
    OlmSession *session = empty_session();
    size_t length = olm_library()->olm_create_outbound_session_random_length(session);
    void *random = random_bytes(length);
    size_t result =
        olm_library()->olm_create_outbound_session(session, account->olm, their_key, strlen(their_key),
                                                   one_time_key, strlen(one_time_key), random, length);
    discard(random, length);
    close_session(arena, session, result != olm_library()->olm_error(), &saved);
    return saved;
}

static const char *open_message(struct arena *arena, OlmSession *session, struct olm_message message)
{
    size_t type = message.is_pre_key ? OLM_MESSAGE_TYPE_PRE_KEY : OLM_MESSAGE_TYPE_MESSAGE;
    size_t length = strlen(message.body);
    size_t most = olm_library()->olm_decrypt_max_plaintext_length(session, type,
                                                                  arena_string(arena, message.body), length);
    if (most == olm_library()->olm_error()) return NULL;
    char *plain = text_space(arena, most);
    size_t size =
        olm_library()->olm_decrypt(session, type, arena_string(arena, message.body), length, plain, most);
    if (size == olm_library()->olm_error()) return NULL;
    plain[size] = '\0';
    return plain;
}

const char *session_create_inbound(struct arena *arena, struct olm_account *account, const char *their_key,
                                   struct olm_message message, const char **saved)
{
    OlmSession *session = empty_session();
    size_t result = olm_library()->olm_create_inbound_session_from(
        session, account->olm, their_key, strlen(their_key), arena_string(arena, message.body),
        strlen(message.body));
    const char *plain = result != olm_library()->olm_error() ? open_message(arena, session, message) : NULL;
    if (plain) olm_library()->olm_remove_one_time_keys(account->olm, session);
    close_session(arena, session, plain != NULL, saved);
    return plain;
}

bool session_matches(const char *saved, const char *their_key, struct olm_message message)
{
    OlmSession *session = load_session(saved);
    if (!session) return false;
    char *copy = copy_string(message.body);
    bool matches = olm_library()->olm_matches_inbound_session_from(session, their_key, strlen(their_key),
                                                                   copy, strlen(copy)) == 1;
    free(copy);
    discard(session, olm_library()->olm_session_size());
    return matches;
}

struct olm_message session_encrypt(struct arena *arena, const char **saved, const char *plain)
{
    OlmSession *session = load_session(*saved);
    if (!session) return (struct olm_message){0};
    bool is_pre_key = olm_library()->olm_encrypt_message_type(session) == OLM_MESSAGE_TYPE_PRE_KEY;
    size_t random_length = olm_library()->olm_encrypt_random_length(session);
    size_t length = olm_library()->olm_encrypt_message_length(session, strlen(plain));
    void *random = random_bytes(random_length);
    char *body = text_space(arena, length);
    must(olm_library()->olm_encrypt(session, plain, strlen(plain), random, random_length, body, length));
    discard(random, random_length);
    close_session(arena, session, true, saved);
    return (struct olm_message){is_pre_key, body};
}

const char *session_decrypt(struct arena *arena, const char **saved, struct olm_message message)
{
    OlmSession *session = load_session(*saved);
    if (!session) return NULL;
    const char *plain = open_message(arena, session, message);
    close_session(arena, session, plain != NULL, saved);
    return plain;
}

static OlmInboundGroupSession *empty_inbound_group(struct arena *arena)
{
    return olm_library()->olm_inbound_group_session(
        arena_allocate(arena, olm_library()->olm_inbound_group_session_size(), 1));
}

struct inbound_group inbound_group_new(struct arena *arena, const char *session_key)
{
    OlmInboundGroupSession *session = empty_inbound_group(arena);
    if (olm_library()->olm_init_inbound_group_session(session, (const uint8_t *)session_key,
                                                      strlen(session_key)) == olm_library()->olm_error())
        return (struct inbound_group){0};
    size_t length = olm_library()->olm_pickle_inbound_group_session_length(session);
    size_t id_length = olm_library()->olm_inbound_group_session_id_length(session);
    void *saved = text_space(arena, length), *id = text_space(arena, id_length);
    must(olm_library()->olm_pickle_inbound_group_session(session, PICKLE_KEY, saved, length));
    must(olm_library()->olm_inbound_group_session_id(session, id, id_length));
    struct inbound_group reader = {saved, id,
                                   olm_library()->olm_inbound_group_session_first_known_index(session)};
    olm_library()->olm_clear_inbound_group_session(session);
    return reader;
}

static struct group_message open_group_message(struct arena *arena, OlmInboundGroupSession *session,
                                               const char *ciphertext)
{
    struct group_message message = {0};
    size_t length = strlen(ciphertext);
    size_t most = olm_library()->olm_group_decrypt_max_plaintext_length(
        session, arena_bytes(arena, ciphertext, length), length);
    if (most == olm_library()->olm_error()) return message;
    void *plain = text_space(arena, most);
    size_t size = olm_library()->olm_group_decrypt(session, arena_bytes(arena, ciphertext, length), length,
                                                   plain, most, &message.index);
    if (size == olm_library()->olm_error())
        message.is_before_key =
            olm_library()->olm_inbound_group_session_last_error_code(session) == OLM_UNKNOWN_MESSAGE_INDEX;
    else
        message.plain = arena_bytes(arena, plain, size);
    return message;
}

struct group_message group_decrypt(struct arena *arena, const char *saved, const char *ciphertext)
{
    struct group_message message = {0};
    OlmInboundGroupSession *session = empty_inbound_group(arena);
    if (olm_library()->olm_unpickle_inbound_group_session(session, PICKLE_KEY, arena_string(arena, saved),
                                                          strlen(saved)) != olm_library()->olm_error())
        message = open_group_message(arena, session, ciphertext);
    olm_library()->olm_clear_inbound_group_session(session);
    return message;
}

struct outbound_group *outbound_group_new(void)
{
    struct outbound_group *session = allocate(1, sizeof *session);
    session->olm = olm_library()->olm_outbound_group_session(
        allocate(olm_library()->olm_outbound_group_session_size(), 1));
    size_t length = olm_library()->olm_init_outbound_group_session_random_length(session->olm);
    void *random = random_bytes(length);
    must(olm_library()->olm_init_outbound_group_session(session->olm, random, length));
    discard(random, length);
    return session;
}

void outbound_group_free(struct outbound_group *session)
{
    if (session) discard(session->olm, olm_library()->olm_outbound_group_session_size());
    free(session);
}

const char *outbound_group_id(struct outbound_group *session, struct arena *arena)
{
    size_t length = olm_library()->olm_outbound_group_session_id_length(session->olm);
    void *id = text_space(arena, length);
    must(olm_library()->olm_outbound_group_session_id(session->olm, id, length));
    return id;
}

const char *outbound_group_key(struct outbound_group *session, struct arena *arena)
{
    size_t length = olm_library()->olm_outbound_group_session_key_length(session->olm);
    void *key = text_space(arena, length);
    must(olm_library()->olm_outbound_group_session_key(session->olm, key, length));
    return key;
}

uint32_t outbound_group_count(struct outbound_group *session)
{
    return olm_library()->olm_outbound_group_session_message_index(session->olm);
}

const char *group_encrypt(struct outbound_group *session, struct arena *arena, const char *plain)
{
    size_t length = olm_library()->olm_group_encrypt_message_length(session->olm, strlen(plain));
    void *ciphertext = text_space(arena, length);
    must(olm_library()->olm_group_encrypt(session->olm, (const uint8_t *)plain, strlen(plain), ciphertext,
                                          length));
    return ciphertext;
}
