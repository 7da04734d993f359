/* The limits on each client's address. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

#include "common/table.h"

/* An IPv4 address or an IPv6 network. It is empty for this machine itself, which has no limits. */
struct client {
    char address[INET6_ADDRSTRLEN];
};

struct clients {
    int64_t most_requests, most_streams;
    int64_t minute_began;
    struct table requests, streams; /* counts, by address */
};

/* A peer on this machine or on a private network may be a proxy, so the last address in its X-Forwarded-For,
 * which may be NULL, is believed. */
struct client client_of(const struct sockaddr *peer, const char *forwarded_for);

/* Counts a request. False past the limit for a minute. */
bool clients_admit(struct clients *clients, const struct client *client, int64_t now);
/* False past the limit, and then it counts nothing. */
bool clients_open_stream(struct clients *clients, const struct client *client);
void clients_close_stream(struct clients *clients, const struct client *client);
void clients_free(struct clients *clients);
