#include "adapters/matrix/client/options.h"

#include <ctype.h>
#include <string.h>

#include "adapters/http/url.h"
#include "adapters/matrix/client/ids.h"
#include "common/moment.h"
#include "common/strings.h"

static const char separators[] = ", \t\n";

static const char *check_homeserver(const char *value)
{
    bool is_valid = strstr(value, "://") ? url_classify(value) != URL_INVALID : is_server_name(value);
    return is_valid ? NULL : "a URL such as https://matrix.example.org, or a server's name";
}

static const char *check_user(const char *value)
{
    bool is_bare = !strpbrk(value, "@: ");
    return is_bare || is_user_id(value) ? NULL : "a user id such as @chess:example.org";
}

/* People paste it with the word that goes before it in a header. */
static const char *bare_token(const char *value)
{
    const char *rest = value ? after_prefix_any_case(value, "Bearer ") : NULL;
    return rest ? skip_spaces(rest) : value;
}

static const char *check_token(const char *value)
{
    for (const char *at = bare_token(value); *at; at++)
        if (!isgraph((unsigned char)*at) || *at == '"' || *at == '\'')
            return "the access token alone, with no quotes or spaces";
    return NULL;
}

/* Ends with NULL. */
static const char *const *split_list(struct arena *arena, const char *list)
{
    const char **entries = arena_allocate(arena, list ? strlen(list) + 1 : 1, sizeof *entries),
               **next = entries;
    for (char *rest = arena_string(arena, list), *entry; (entry = strsep(&rest, separators));)
        if (*entry) *next++ = entry;
    return entries;
}

static bool any_entry(const char *list, bool (*test)(const char *entry, const char *user), const char *user)
{
    struct arena arena = {0};
    bool found = false;
    for (const char *const *entry = split_list(&arena, list); *entry && !found; entry++)
        found = test(*entry, user);
    arena_free(&arena);
    return found;
}

static bool is_malformed(const char *entry, const char *user)
{
    (void)user;
    return !is_user_id(entry) && !is_server_name(entry);
}

static bool is_no_user(const char *entry, const char *user)
{
    (void)user;
    return !is_user_id(entry);
}

static bool names_user(const char *entry, const char *user)
{
    return same_text(entry, user) || same_word(entry, server_of(user));
}

static const char *check_allow(const char *value)
{
    return any_entry(value, is_malformed, NULL)
               ? "user ids and server names, such as @ada:example.org, example.net"
               : NULL;
}

static const char *check_bridges(const char *value)
{
    return any_entry(value, is_no_user, NULL) ? "user ids, such as @signalbot:example.org" : NULL;
}

static const char *check_device_trust(const char *value)
{
    return same_word(value, "auto") || read_switch(value, &(bool){false}) ? NULL : "auto, on or off";
}

static enum device_trust read_device_trust(const char *value)
{
    bool is_on = false;
    if (!value || !read_switch(value, &is_on)) return TRUST_SIGNED_IF_ANY_IDENTITY;
    return is_on ? TRUST_SIGNED : TRUST_ALL;
}

const struct setting matrix_settings[] = {
    {.key = "homeserver", .kind = SETTING_TEXT, .check = check_homeserver},
    {.key = "user", .kind = SETTING_TEXT, .check = check_user},
    {.key = "password", .kind = SETTING_SECRET},
    {.key = "token", .kind = SETTING_SECRET, .check = check_token},
    {.key = "allow", .kind = SETTING_TEXT, .check = check_allow},
    {.key = "encryption", .kind = SETTING_SWITCH, .initial = "on"},
    {.key = "cross_signed_only", .kind = SETTING_TEXT, .initial = "auto", .check = check_device_trust},
    {.key = "bridges", .kind = SETTING_TEXT, .check = check_bridges},
    {.key = "replace_identity", .kind = SETTING_SWITCH, .initial = "off"},
    {.key = "key_wait_seconds", .kind = SETTING_INTEGER, .initial = "30", .least = 1, .most = 3600},
    {.key = "ca_file", .kind = SETTING_TEXT, .check = http_check_ca_file},
    {.key = "allow_plain_http", .kind = SETTING_SWITCH, .initial = "off"},
    {0},
};

static bool fit_together(const struct matrix_options *options, struct problem *problem)
{
    if (!options->password && !options->token)
        return problem_set(problem, "Matrix needs matrix.password or matrix.token");
    if (options->password && !options->user)
        return problem_set(problem, "matrix.password needs matrix.user, such as @chess:example.org");
    if (!options->homeserver && !is_user_id(options->user))
        return problem_set(
            problem, "Matrix needs matrix.homeserver, or a full matrix.user such as @chess:example.org");
    if (options->homeserver && strstr(options->homeserver, "://") &&
        url_classify(options->homeserver) == URL_PLAIN && !options->http.allow_plain_http)
        return problem_set(problem,
                           "matrix.homeserver would get the password or token unencrypted; use https, "
                           "or set matrix.allow_plain_http");
    return true;
}

bool matrix_options_read(const struct settings *settings, struct matrix_options *options,
                         struct problem *problem)
{
    *options = (struct matrix_options){
        .homeserver = settings_text(settings, "matrix.homeserver"),
        .user = settings_text(settings, "matrix.user"),
        .password = settings_text(settings, "matrix.password"),
        .token = bare_token(settings_text(settings, "matrix.token")),
        .allow = settings_text(settings, "matrix.allow"),
        .bridges = settings_text(settings, "matrix.bridges"),
        .encryption = settings_switch(settings, "matrix.encryption"),
        .device_trust = read_device_trust(settings_text(settings, "matrix.cross_signed_only")),
        .replace_identity = settings_switch(settings, "matrix.replace_identity"),
        .key_wait = settings_integer(settings, "matrix.key_wait_seconds") * SECOND,
        .http.ca_file = settings_text(settings, "matrix.ca_file"),
        .http.allow_plain_http = settings_switch(settings, "matrix.allow_plain_http"),
    };
    return fit_together(options, problem);
}

const char *const *matrix_options_bridges(const struct matrix_options *options, struct arena *arena)
{
    return split_list(arena, options->bridges);
}

bool matrix_options_admit(const struct matrix_options *options, const char *user)
{
    return !options->allow || (is_user_id(user) && any_entry(options->allow, names_user, user));
}
