/* Signing in. The token of a password login is stored, since servers ration logins. */
#pragma once

#include "adapters/matrix/client/bot.h"

extern const char login_token_cure[];

/* The token to try first: the last login's, or else the configured one. NULL if there is neither. */
const char *login_known_token(const struct bot *bot, struct arena *arena);
/* Whether an answer to whoami or to a login is for the configured user. */
bool login_fits(const struct bot *bot, const char *user);

/* Gives the bot its token, user and device. */
void login_begin(struct bot *bot, result_callback *done, void *context);
/* Signs in on a new device, with the password. One that the bot had made itself is signed out. */
void login_anew(struct bot *bot, result_callback *done, void *context);

/* The password, in the form that both a login and user-interactive authentication take. */
struct json_object *login_credentials(const struct bot *bot);

/* What was in use at the last sign-in that needed no replacing. Zero in a store from version 0.1.0. */
struct login_age {
    uint32_t key_generation;
    const char *device;
};

struct login_age login_age(const struct bot *bot, struct arena *arena);
/* Records that this device belongs to the newest key. The caller commits. */
void login_mark_current(struct bot *bot);
/* The token of the last password login, even if no password is configured now; or NULL. */
const char *login_stored_token(const struct bot *bot, struct arena *arena);
