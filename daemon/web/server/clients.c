#include "daemon/web/server/clients.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/moment.h"
#include "common/strings.h"
#include "daemon/web/configuration.h"

enum { NETWORK_BYTES = 8 }; /* one subscriber commonly has a whole /64 */

static struct client client_at(int family, const void *address)
{
    struct client client;
    struct in6_addr network = {0};
    if (family == AF_INET6) {
        bool is_mapped = IN6_IS_ADDR_V4MAPPED((const struct in6_addr *)address);
        address = memcpy(&network, address, is_mapped ? sizeof network : NETWORK_BYTES);
    }
    inet_ntop(family, address, client.address, sizeof client.address);
    return client;
}

static bool is_private(int family, const uint8_t *bytes)
{
    if (family == AF_INET6) return (bytes[0] & 0xfe) == 0xfc;
    return bytes[0] == 10 || (bytes[0] == 172 && bytes[1] >> 4 == 1) || (bytes[0] == 192 && bytes[1] == 168);
}

struct client client_of(const struct sockaddr *peer, const char *forwarded_for)
{
    const void *own = peer->sa_family == AF_INET6
                          ? (const void *)&((const struct sockaddr_in6 *)peer)->sin6_addr
                          : &((const struct sockaddr_in *)peer)->sin_addr;
    bool is_local = address_is_loopback(peer);
    if (forwarded_for && (is_local || is_private(peer->sa_family, own))) {
        const char *comma = strrchr(forwarded_for, ','),
                   *last = skip_spaces(comma ? comma + 1 : forwarded_for);
        int family = strchr(last, ':') ? AF_INET6 : AF_INET;
        struct in6_addr given;
        if (inet_pton(family, last, &given) == 1) return client_at(family, &given);
    }
    return is_local ? (struct client){""} : client_at(peer->sa_family, own);
}

static bool count_up_to(struct table *counts, const struct client *client, int64_t most)
{
    if (!*client->address) return true;
    int64_t *count = table_get(counts, client->address);
    if (!count) table_put(counts, client->address, count = allocate(1, sizeof *count));
    if (*count >= most) return false;
    ++*count;
    return true;
}

bool clients_admit(struct clients *clients, const struct client *client, int64_t now)
{
    if (now - clients->minute_began >= MINUTE) {
        table_free(&clients->requests, free);
        clients->minute_began = now;
    }
    return count_up_to(&clients->requests, client, clients->most_requests);
}

bool clients_open_stream(struct clients *clients, const struct client *client)
{
    return count_up_to(&clients->streams, client, clients->most_streams);
}

void clients_close_stream(struct clients *clients, const struct client *client)
{
    int64_t *count = table_get(&clients->streams, client->address);
    if (count && --*count == 0) free(table_remove(&clients->streams, client->address));
}

void clients_free(struct clients *clients)
{
    table_free(&clients->requests, free);
    table_free(&clients->streams, free);
}
