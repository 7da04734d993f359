/* The words of `tournament create`. */
#pragma once

#include "daemon/chat/input/request.h"
#include "daemon/host/tournaments/create.h"

enum { LONGEST_TERMS = 600 }; /* bytes */

/* Reads a name and options, which the host has yet to check. Returns false after refusing the command. */
bool take_tournament_terms(struct request *request, struct tournament_terms *terms);

/* Adds words to a name that is being read, with one space before each but the first. */
void add_spaced_singly(struct buffer *name, const char *words);
