/* The [matrix] section of the configuration. */
#pragma once

#include "adapters/http/client.h"
#include "common/settings.h"

extern const struct setting matrix_settings[];

/* The strings belong to the settings. Any of them may be NULL. */
struct matrix_options {
    const char *homeserver, *user, *password, *token;
    const char *allow;
    bool encryption, cross_signed_only, replace_identity;
    int64_t key_wait;
    struct http_settings http;
};

/* Fails if the keys do not fit together. */
bool matrix_options_read(const struct settings *settings, struct matrix_options *options,
                         struct problem *problem);

/* Whether the allow-list lets this user invite the bot. */
bool matrix_options_admit(const struct matrix_options *options, const char *user);
