#include "daemon/host/people/languages.h"

#include "common/strings.h"
#include "daemon/host/people/preferences.h"

#define CARRIED_KEY "reader-language"

/* A choice stands unused while its file is missing. */
static bool is_on_offer(const char *code)
{
    return same_text(code, ENGLISH_CODE) || language_named(code);
}

const struct language *language_of(struct host *host, const char *channel)
{
    struct preferences preferences = channel_preferences(host, channel);
    const char *code = preference_value(preferences, CARRIED_KEY);
    if (!is_on_offer(code)) code = preference_value(preferences, LANGUAGE_SETTING);
    return language_named(is_on_offer(code) ? code : settings_text(host->settings, "games.language"));
}

const struct language *language_for(struct host *host, const char *person, const char *channel)
{
    const char *code = person ? chosen_by(host, person, LANGUAGE_SETTING) : NULL;
    return is_on_offer(code) ? language_named(code) : language_of(host, channel);
}

bool has_chosen_language(struct host *host, const char *person)
{
    return person && is_on_offer(chosen_by(host, person, LANGUAGE_SETTING));
}

void host_carry_language(struct host *host, const char *person, const char *channel)
{
    const char *code = chosen_by(host, person, LANGUAGE_SETTING);
    if (!same_text(code, chosen_by(host, channel, CARRIED_KEY)))
        preference_store(host->db, channel, CARRIED_KEY, code);
}
