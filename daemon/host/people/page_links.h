/* Use cases for the private links that let a person play on the page.
 *
 * The database holds only a hash of a link's secret. The reply that carries the link holds a random ticket in
 * its place, and the secret is derived from the ticket and the host's keys as that reply is sent. */
#pragma once

#include "daemon/host/actor.h"
#include "daemon/host/host.h"
#include "storage/tables/page.h"

enum { LINK_SECRET_LENGTH = 32, MOST_PAGE_LINKS = 20 };

/* A secret, a ticket or a hash. */
struct link_code {
    char hex[LINK_SECRET_LENGTH + 1];
};

/* Returns its ticket. The host must have a page. */
struct link_code host_make_link(struct host *host, const struct actor *actor);
struct link_code link_secret_of(const struct keyring *keys, const char ticket[LINK_SECRET_LENGTH]);
struct link_code link_hash_of(const char *secret);

/* With a NULL hash, all of the person's. Returns how many. */
int64_t host_revoke_links(struct host *host, const char *person, const char *hash);

/* The page gives each request an id, and repeats it until it is answered. Note those that were carried out.
 */
void host_note_request(struct host *host, const char *message);
