/* Olm and Megolm. This is all that the adapter asks of them, and ratchet.c is the only file that knows
 * libolm. Keys, messages and saved states are text, and results live in the arena that is given. A saved
 * state holds secrets in clear, and belongs under a sealed key. */
#pragma once

#include "common/json.h"

#define OLM "m.olm.v1.curve25519-aes-sha2"
#define MEGOLM "m.megolm.v1.aes-sha2"

enum { KEY_TEXT_SIZE = 44 };

struct device_keys {
    char curve25519[KEY_TEXT_SIZE];
    char ed25519[KEY_TEXT_SIZE];
};

/* A device's own keys. */
struct olm_account;

struct olm_account *account_new(void);
/* NULL if it is damaged. */
struct olm_account *account_load(const char *saved);
const char *account_save(struct olm_account *account, struct arena *arena);
/* NULL is ignored. */
void account_free(struct olm_account *account);

struct device_keys account_keys(struct olm_account *account);
const char *account_sign(struct olm_account *account, struct arena *arena, struct bytes message);

enum key_kind { KEY_ONE_TIME, KEY_FALLBACK };

void account_add_one_time_keys(struct olm_account *account, size_t count);
/* The one before it works until it is forgotten, or another is added. */
void account_add_fallback_key(struct olm_account *account);
void account_forget_old_fallback_key(struct olm_account *account);
/* An object from id to key, which the caller releases. */
struct json_object *account_unpublished(struct olm_account *account, enum key_kind kind);
void account_mark_published(struct olm_account *account);

/* An Olm session between two devices exists only as its saved state, which each step replaces. */
struct olm_message {
    bool is_pre_key; /* a pre-key message, from which the receiver can open the Olm session */
    const char *body;
};

/* NULL if a key is malformed. */
const char *session_create_outbound(struct arena *arena, struct olm_account *account, const char *their_key,
                                    const char *one_time_key);
/* Opens an Olm session from a pre-key message, uses up our one-time key, and gives the plain text; or NULL.
 */
const char *session_create_inbound(struct arena *arena, struct olm_account *account, const char *their_key,
                                   struct olm_message message, const char **saved);
/* Whether a pre-key message belongs to this Olm session. */
bool session_matches(const char *saved, const char *their_key, struct olm_message message);
/* Both give NULL, and change nothing, on failure. */
struct olm_message session_encrypt(struct arena *arena, const char **saved, const char *plain);
const char *session_decrypt(struct arena *arena, const char **saved, struct olm_message message);

/* Someone's Megolm session, for reading. */
struct inbound_group {
    const char *saved; /* NULL if the key is not one */
    const char *id;
    uint32_t first_index;
};

struct group_message {
    const char *plain; /* NULL on failure */
    uint32_t index;
    bool is_before_key;
};

struct inbound_group inbound_group_new(struct arena *arena, const char *session_key);
struct group_message group_decrypt(struct arena *arena, const char *saved, const char *ciphertext);

/* Our own Megolm session. It cannot be saved, so no index can ever be used twice. */
struct outbound_group;

struct outbound_group *outbound_group_new(void);
void outbound_group_free(struct outbound_group *session);
const char *outbound_group_id(struct outbound_group *session, struct arena *arena);
/* Opens what is encrypted from now on, and nothing earlier. */
const char *outbound_group_key(struct outbound_group *session, struct arena *arena);
uint32_t outbound_group_count(struct outbound_group *session);
const char *group_encrypt(struct outbound_group *session, struct arena *arena, const char *plain);
