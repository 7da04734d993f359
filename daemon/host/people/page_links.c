#include "daemon/host/people/page_links.h"

#include <sodium.h>
#include <string.h>

#include "daemon/host/keyed_digest.h"
#include "daemon/host/page.h"
#include "storage/tables/inbox.h"

enum { CODE_BYTES = LINK_SECRET_LENGTH / 2 };

static struct link_code code_of(const uint8_t bytes[CODE_BYTES])
{
    struct link_code code;
    sodium_bin2hex(code.hex, sizeof code.hex, bytes, CODE_BYTES);
    return code;
}

struct link_code link_secret_of(const struct keyring *keys, const char ticket[LINK_SECRET_LENGTH])
{
    struct keyed_digest digest =
        lasting_digest(keys, "page links", (struct bytes){(const uint8_t *)ticket, LINK_SECRET_LENGTH});
    struct link_code secret;
    _Static_assert(sizeof secret.hex == sizeof digest.hex, "a secret is a whole digest");
    memcpy(secret.hex, digest.hex, sizeof secret.hex);
    return secret;
}

struct link_code link_hash_of(const char *secret)
{
    uint8_t hash[CODE_BYTES];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)secret, strlen(secret), NULL, 0);
    return code_of(hash);
}

struct link_code host_make_link(struct host *host, const struct actor *actor)
{
    uint8_t random[CODE_BYTES];
    randombytes_buf(random, sizeof random);
    struct link_code ticket = code_of(random), secret = link_secret_of(host->keys, ticket.hex);
    struct link_code hash = link_hash_of(secret.hex);
    page_link_add(
        host->db,
        &(struct page_link){hash.hex, actor->person, actor->venue, host->date + host->page->link_lasts},
        MOST_PAGE_LINKS);
    return ticket;
}

int64_t host_revoke_links(struct host *host, const char *person, const char *hash)
{
    return page_links_remove(host->db, person, hash);
}

void host_note_request(struct host *host, const char *message)
{
    inbox_admit(host->db, message, host->date);
}
