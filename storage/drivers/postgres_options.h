/* What libpq is given to connect with: the operator's connection string, and safe values for what it, the
 * environment and a service file all leave out. */
#pragma once

#include "common/arena.h"
#include "common/problem.h"

enum { MOST_POSTGRES_OPTIONS = 8 };

/* As PQconnectdbParams() takes them, with `expand_dbname`. */
struct postgres_options {
    const char *keys[MOST_POSTGRES_OPTIONS + 1], *values[MOST_POSTGRES_OPTIONS + 1];
    size_t count;
    bool verifies_by_default; /* TLS is required and verified, though the operator wrote no sslmode */
};

/* Call once before postgres_options_for(), and before there are threads: it changes the environment. */
void postgres_options_prepare(void);

/* Connects to nothing. The problem repeats nothing from the connection string. */
bool postgres_options_for(struct arena *arena, const char *connection_string,
                          struct postgres_options *options, struct problem *problem);
