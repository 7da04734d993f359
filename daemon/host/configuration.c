#include "daemon/host/configuration.h"

#include <string.h>

#include "common/strings.h"
#include "rules/game.h"

static const char *check_game(const char *value)
{
    for (size_t i = 0; i < variant_count(); i++)
        if (same_word(value, variant_at(i)->name)) return NULL;
    return "the name of a game, such as standard or dice";
}

const struct section games_section = {
    "games",
    (const struct setting[]){
        {"default", SETTING_TEXT, DEFAULT_VARIANT_NAME, .check = check_game},
        {.key = "language", .kind = SETTING_TEXT, .initial = "en"},
        {"vacation_days", SETTING_INTEGER, "30", .most = 366},
        {0},
    },
};

/* Each is for one person or one community, and 0 lifts it. */
const struct section limits_section = {
    "limits",
    (const struct setting[]){
        {"games", SETTING_INTEGER, "100", .most = 1000000},
        {"challenges", SETTING_INTEGER, "20", .most = 1000000},
        {"commands_per_minute", SETTING_INTEGER, "120", .most = 1000000},
        {"reviews_per_hour", SETTING_INTEGER, "10", .most = 1000000},
        {"no_shows", SETTING_INTEGER, "2", .most = 1000},
        {"community_games", SETTING_INTEGER, "1000", .most = 1000000},
        {"community_tournaments", SETTING_INTEGER, "100", .most = 1000000},
        {0},
    },
};

static const char *check_link(const char *value)
{
    bool is_link = after_prefix(value, "https://") || after_prefix(value, "http://");
    return is_link && !strpbrk(value, " \t<>") ? NULL : "a URL such as https://example.org/privacy";
}

/* A period of 0 keeps things for good. */
const struct section privacy_section = {
    "privacy",
    (const struct setting[]){
        {.key = "policy", .kind = SETTING_TEXT, .check = check_link},
        {"finished_games_days", SETTING_INTEGER, "0", .most = 36500},
        {"removed_communities_days", SETTING_INTEGER, "0", .most = 36500},
        {0},
    },
};

int64_t actor_limit(const struct host *host, const struct actor *actor, const char *name)
{
    int64_t limit = settings_integer(host->settings, name);
    bool is_lifted = actor->is_at_terminal && !settings_given(host->settings, name);
    return limit > 0 && !is_lifted ? limit : INT64_MAX;
}
