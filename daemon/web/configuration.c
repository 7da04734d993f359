#include "daemon/web/configuration.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "common/strings.h"

bool listen_address_read(const char *text, struct sockaddr_storage *address)
{
    const char *colon = strrchr(text, ':');
    char name[INET6_ADDRSTRLEN];
    int64_t port;
    if (!colon || !read_integer(colon + 1, 0, UINT16_MAX, &port)) return false;
    bool is_bracketed = *text == '[' && colon[-1] == ']';
    snprintf(name, sizeof name, "%.*s", (int)(colon - text) - 2 * is_bracketed, text + is_bracketed);
    memset(address, 0, sizeof *address);
    if (is_bracketed) {
        struct sockaddr_in6 *six = (struct sockaddr_in6 *)address;
        *six = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port)};
        return inet_pton(AF_INET6, name, &six->sin6_addr) == 1;
    }
    struct sockaddr_in *four = (struct sockaddr_in *)address;
    *four = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    return inet_pton(AF_INET, same_word(name, "localhost") ? "127.0.0.1" : name, &four->sin_addr) == 1;
}

bool address_is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

static const char *check_listen(const char *value)
{
    struct sockaddr_storage address;
    return listen_address_read(value, &address) ? NULL : "an address and a port, such as 127.0.0.1:8400";
}

static const char *check_url(const char *value)
{
    const char *rest = after_prefix(value, "https://");
    if (!rest) rest = after_prefix(value, "http://");
    return rest && *rest && !strpbrk(rest, " \t<>#?\"") ? NULL : "a URL such as https://chess.example.org";
}

const struct section web_section = {
    "web",
    (const struct setting[]){
        {.key = "listen", .kind = SETTING_TEXT, .check = check_listen},
        {.key = "url", .kind = SETTING_TEXT, .check = check_url},
        {.key = "page", .kind = SETTING_TEXT},
        {"link_days", SETTING_INTEGER, "30", .least = 1, .most = 366},
        {"connections", SETTING_INTEGER, "16000", .least = 1, .most = 1000000},
        {"streams_per_address", SETTING_INTEGER, "256", .least = 1, .most = 1000000},
        {"requests_per_minute", SETTING_INTEGER, "1200", .least = 1, .most = 100000000},
        {0},
    },
};

char *web_public_url(const struct settings *settings, unsigned port, struct problem *problem)
{
    const char *url = settings_text(settings, "web.url"), *listen = settings_text(settings, "web.listen");
    if (url) return format_string("%s%s", url, url[strlen(url) - 1] == '/' ? "" : "/");
    struct sockaddr_storage address;
    if (listen_address_read(listen, &address) && address_is_loopback((struct sockaddr *)&address))
        return format_string("http://%.*s:%u/", (int)(strrchr(listen, ':') - listen), listen, port);
    problem_set(problem, "web.listen is %s, so web.url must give the address that players open", listen);
    return NULL;
}
