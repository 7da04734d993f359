/* The section [web] of the configuration. */
#pragma once

#include <sys/socket.h>

#include "common/settings.h"

extern const struct section web_section;

static inline bool web_is_configured(const struct settings *settings)
{
    return settings_text(settings, "web.listen") != NULL;
}

/* Reads "127.0.0.1:8400" or "[::1]:8400". */
bool listen_address_read(const char *text, struct sockaddr_storage *address);
bool address_is_loopback(const struct sockaddr *address);

/* The page's public address, ending with a slash, for a daemon that listens on that port. The caller frees
 * it. NULL if web.url is needed and missing. */
char *web_public_url(const struct settings *settings, unsigned port, struct problem *problem);
