/* The armies that a person can call on by name: their own, and the shipped ones. */
#pragma once

#include "daemon/chat/input/command.h"
#include "daemon/host/people/armies.h"
#include "storage/tables/armies.h"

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

/* Reads the longest run of words that names one of the sender's armies or a shipped one. *text is NULL for
 * the standard army. Otherwise it refuses the command, and gives false. */
bool take_army(struct request *request, const char **text);
/* For a command that has left the name out: asks for it, and offers each army as `command` and its name. */
void ask_which_army(struct request *request, const char *command);
void suggest_armies(struct request *request, struct suggestions *found);
void suggest_own_armies(struct request *request, struct suggestions *found);
