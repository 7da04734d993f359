#include "storage/drivers/postgres_options.h"

#include <arpa/inet.h>
#include <libpq-fe.h>
#include <openssl/x509.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/strings.h"

/* libpq does not say whether "prefer" was written or is its own default. The environment is the last place
 * where it looks, so this stands there unless the operator has put something else. It is no valid mode, and
 * could therefore never connect in clear. */
#define UNWRITTEN_MODE "unwritten"

void postgres_options_prepare(void)
{
    setenv("PGSSLMODE", UNWRITTEN_MODE, false);
}

/* The options as libpq merges them from the string, a service file and the environment. It does that only for
 * a connection, so it is given one with a value that it refuses before it opens any socket. */
static PQconninfoOption *merged_options(const char *connection_string)
{
    PGconn *refused = PQconnectStartParams((const char *const[]){"dbname", "ssl_min_protocol_version", NULL},
                                           (const char *const[]){connection_string, "invalid", NULL}, true);
    PQconninfoOption *merged = PQconninfo(refused);
    PQfinish(refused);
    return merged;
}

/* NULL if it is unset or empty. */
static char *value_of(struct arena *arena, const PQconninfoOption *options, const char *key)
{
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        if (same_text(option->keyword, key) && option->val && *option->val)
            return arena_string(arena, option->val);
    return NULL;
}

static bool is_local_host(const char *host)
{
    struct in_addr ip4;
    struct in6_addr ip6;
    /* No host means the default socket, and @ begins an abstract one. */
    if (!host || !*host || *host == '/' || *host == '@' || same_word(host, "localhost")) return true;
    if (inet_pton(AF_INET, host, &ip4) == 1) return ntohl(ip4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return inet_pton(AF_INET6, host, &ip6) == 1 && IN6_IS_ADDR_LOOPBACK(&ip6);
}

/* Both are lists. Where a host has an address, libpq connects to that, whatever the name. */
static bool all_are_local(char *hosts, char *addresses)
{
    while (hosts || addresses) {
        const char *host = strsep(&hosts, ","), *address = strsep(&addresses, ",");
        if (!is_local_host(address && *address ? address : host)) return false;
    }
    return true;
}

static const char *system_certificates(void)
{
    const char *named = getenv(X509_get_default_cert_file_env());
    return named && *named ? named : X509_get_default_cert_file();
}

/* Where libpq looks when no sslrootcert is written. */
static bool has_own_authority(struct arena *arena)
{
    const char *home = getenv("HOME");
    return home && access(arena_format(arena, "%s/.postgresql/root.crt", home), F_OK) == 0;
}

static void add(struct postgres_options *options, const char *key, const char *value)
{
    options->keys[options->count] = key;
    options->values[options->count++] = value;
}

static void add_tls(struct arena *arena, const PQconninfoOption *merged, struct postgres_options *options)
{
    const char *mode = value_of(arena, merged, "sslmode"),
               *authority = value_of(arena, merged, "sslrootcert");
    /* libpq knows this word only from version 16. */
    bool wants_system = same_text(authority, "system");
    if (same_text(mode, UNWRITTEN_MODE)) {
        options->verifies_by_default = wants_system || !all_are_local(value_of(arena, merged, "host"),
                                                                      value_of(arena, merged, "hostaddr"));
        mode = options->verifies_by_default ? "verify-full" : "prefer";
        add(options, "sslmode", mode);
    }
    if (same_text(mode, "verify-full") && (wants_system || (!authority && !has_own_authority(arena))))
        add(options, "sslrootcert", system_certificates());
}

bool postgres_options_for(struct arena *arena, const char *connection_string,
                          struct postgres_options *options, struct problem *problem)
{
    PQconninfoOption *written = PQconninfoParse(connection_string, NULL);
    if (!written)
        return problem_set(problem, "it is not a connection string, such as 'host=HOST dbname=NAME user=NAME "
                                    "password=WORD' or 'postgresql://USER:WORD@HOST/NAME'");
    PQconninfoFree(written);

    /* Each option overrides those before it. */
    *options = (struct postgres_options){0};
    add(options, "connect_timeout", "5");
    add(options, "application_name", "chancellor");
    add(options, "target_session_attrs", "read-write");
    add(options, "dbname", connection_string);
    add(options, "client_encoding", "UTF8");
    PQconninfoOption *merged = merged_options(connection_string);
    add_tls(arena, merged, options);
    PQconninfoFree(merged);
    return true;
}
