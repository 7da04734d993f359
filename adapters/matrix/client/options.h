/* The [matrix] section of the configuration. */
#pragma once

#include "adapters/http/client.h"
#include "common/arena.h"
#include "common/settings.h"

extern const struct setting matrix_settings[];

/* Whose devices get room keys and are obeyed. */
enum device_trust {
    TRUST_ALL,
    TRUST_SIGNED_IF_ANY_IDENTITY, /* all, until their owner is seen with a cross-signing identity */
    TRUST_SIGNED,
};

/* The strings belong to the settings. Any of them may be NULL. */
struct matrix_options {
    const char *homeserver, *user, *password, *token;
    const char *allow, *bridges;
    bool encryption, replace_identity;
    enum device_trust device_trust;
    int64_t key_wait;
    struct http_settings http;
};

/* Fails if the keys do not fit together. */
bool matrix_options_read(const struct settings *settings, struct matrix_options *options,
                         struct problem *problem);

/* The user ids in matrix.bridges, ending with NULL. */
const char *const *matrix_options_bridges(const struct matrix_options *options, struct arena *arena);

/* Whether the allow-list lets this user invite the bot. */
bool matrix_options_admit(const struct matrix_options *options, const char *user);
