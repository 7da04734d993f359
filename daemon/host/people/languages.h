/* Which language a channel or a person reads. NULL is English. */
#pragma once

#include "common/language.h"
#include "daemon/host/host.h"

#define LANGUAGE_SETTING "language"
#define ENGLISH_CODE "en"

/* The channel's choice, or else the operator's. A direct chat has its person's. */
const struct language *language_of(struct host *host, const char *channel);
/* For what one person reads alone: their choice, or else that channel's language. `person` may be NULL. */
const struct language *language_for(struct host *host, const char *person, const char *channel);
bool has_chosen_language(struct host *host, const char *person);

/* Gives a direct chat its person's language, since much that is sent there is addressed to the channel. */
void host_carry_language(struct host *host, const char *person, const char *channel);
