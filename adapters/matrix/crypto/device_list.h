/* Other people's devices. A device's keys are stored when it is first seen, and are never replaced. Whether a
 * list is up to date is not stored, so each is asked for again after a start. */
#pragma once

#include "adapters/matrix/client/bot.h"
#include "adapters/matrix/crypto/libolm.h"

/* Lasts as long as the crypto does. */
struct device {
    const char *user, *id;
    struct device_keys keys;
    bool is_cross_signed; /* by its owner's present identity */
    bool was_reported;    /* to its owner, as unverified */
    bool is_gone;

    uint32_t failed_claims; /* in a row, of its one-time keys */
    int64_t claim_after;
};

struct devices {
    struct device **items;
    size_t count;
};

struct device_lists {
    struct arena arena;
    struct table by_user;
    uint64_t clock; /* orders changes and queries */
};

void device_list_free(struct crypto *crypto);

/* NULL is ignored. */
void device_list_outdate(struct crypto *crypto, const char *user);
void device_list_outdate_all(struct crypto *crypto);
bool device_list_is_current(struct crypto *crypto, const char *user);
/* Whether the list is out of date, and its server has not just failed to give it. */
bool device_list_is_due(struct crypto *crypto, const char *user);
/* It is done even if some people's servers do not answer. */
void device_list_query(struct crypto *crypto, const char *const *users, size_t count, result_callback *done,
                       void *context);

/* Whether device_list_query() has been called for this person, and has not ended. */
bool device_list_is_being_queried(struct crypto *crypto, const char *user);

/* Someone's present devices, by whether matrix.cross_signed_only lets them have keys. Valid until the next
 * query ends. */
struct devices device_list_trusted(struct crypto *crypto, const char *user);
struct devices device_list_unverified(struct crypto *crypto, const char *user);
/* By the Curve25519 key. It may be gone or unverified; NULL if it has never been listed. */
struct device *device_list_find(struct crypto *crypto, const char *user, const char *curve25519);
bool device_list_has_identity(struct crypto *crypto, const char *user);
bool device_list_trusts(struct crypto *crypto, const char *user, const char *device_id);

/* Each of these answers once, and then NULL. The caller commits.
 * The id of an unverified device that its owner has not been told about: */
const char *device_list_take_unreported(struct crypto *crypto, const char *user);
/* The person's new master key, if this room has not been told of it: */
const char *device_list_take_identity_change(struct crypto *crypto, const char *user, const char *room);

/* The server says that the bot shares no encrypted room with this person any more. Their next answered query
 * undoes it. NULL is ignored. */
void device_list_note_parting(struct crypto *crypto, const char *user);
/* Those who parted before that date, as an array for the caller to release. */
struct json_object *device_list_parted_before(struct crypto *crypto, int64_t date);
/* Drops their devices, after showing each to `forget`. Their master key is kept, or a server could shed it by
 * claiming that they had left. */
void device_list_forget(struct crypto *crypto, const char *user,
                        void (*forget)(struct crypto *crypto, const struct device *device));

/* Reads a device's description, if it is that user's and has signed itself. */
bool device_list_read_keys(struct json_object *description, const char *user, struct device_keys *keys);
