/* The armies that a person can call on by name: their own, and the shipped ones. */
#pragma once

#include "daemon/chat/commands.h"
#include "daemon/host/people/armies.h"
#include "storage/tables/armies.h"

/* A name as it is looked up: in lower case, with single spaces, and without the marks that reading words
 * drops. */

/* The sender's, in order of name. */
struct saved_armies own_armies(const struct request *request);

struct named_army {
    const char *text; /* NULL if the words name no army */
    const char *key;  /* NULL for a shipped army */
};

/* Reads the longest run of words that names an army. Of two with one name, it is the sender's own. */
struct named_army read_army_name(struct request *request);
/* The same, but it refuses the command if there is none. */
struct named_army expect_army_name(struct request *request);

void suggest_own_armies(struct request *request, struct suggestions *found);
