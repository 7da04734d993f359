/* Whether a URL is safe to use, and whether two have the same origin. */
#pragma once

#include <stdbool.h>

enum url_kind {
    URL_INVALID, /* malformed, or neither HTTP nor HTTPS */
    URL_SECURE,
    URL_PLAIN_LOOPBACK,
    URL_PLAIN,
};

enum url_kind url_classify(const char *url);

/* Whether scheme, host and port all agree. */
bool url_same_origin(const char *a, const char *b);
