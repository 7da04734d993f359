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
