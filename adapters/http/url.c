#include "adapters/http/url.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <string.h>
#include <strings.h>

struct origin {
    char *scheme;
    char *host;
    char *port;
};

static bool origin_parse(struct origin *origin, const char *url)
{
    *origin = (struct origin){0};
    CURLU *parsed = curl_url();
    bool ok = parsed && curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK &&
              curl_url_get(parsed, CURLUPART_SCHEME, &origin->scheme, 0) == CURLUE_OK &&
              curl_url_get(parsed, CURLUPART_HOST, &origin->host, 0) == CURLUE_OK &&
              curl_url_get(parsed, CURLUPART_PORT, &origin->port, CURLU_DEFAULT_PORT) == CURLUE_OK;
    curl_url_cleanup(parsed);
    return ok;
}

static void origin_free(struct origin *origin)
{
    curl_free(origin->scheme);
    curl_free(origin->host);
    curl_free(origin->port);
}

static bool is_loopback(const char *host)
{
    struct in_addr address;
    if (inet_pton(AF_INET, host, &address) == 1) return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET;
    return strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0;
}

enum url_kind url_classify(const char *url)
{
    struct origin origin;
    enum url_kind kind = URL_INVALID;
    if (origin_parse(&origin, url)) {
        if (strcmp(origin.scheme, "https") == 0)
            kind = URL_SECURE;
        else if (strcmp(origin.scheme, "http") == 0)
            kind = is_loopback(origin.host) ? URL_PLAIN_LOOPBACK : URL_PLAIN;
    }
    origin_free(&origin);
    return kind;
}

bool url_same_origin(const char *a, const char *b)
{
    struct origin first;
    struct origin second = {0};
    bool same = origin_parse(&first, a) && origin_parse(&second, b) &&
                strcmp(first.scheme, second.scheme) == 0 && strcasecmp(first.host, second.host) == 0 &&
                strcmp(first.port, second.port) == 0;
    origin_free(&first);
    origin_free(&second);
    return same;
}
