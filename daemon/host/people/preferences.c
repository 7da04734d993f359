#include "daemon/host/people/preferences.h"

#include <string.h>

#include "common/calendar.h"
#include "common/strings.h"
#include "daemon/host/people/moderation_log.h"
#include "daemon/host/time_control.h"
#include "storage/tables/people.h"

#define PARENT_KEY "parent"
#define ARRIVED_KEY "arrived"
#define ENCRYPTED_KEY "encrypted"
#define COMMUNITY_NAME_KEY "community-name"

const char *preference_value(struct preferences preferences, const char *key)
{
    for (size_t i = 0; i < preferences.count; i++)
        if (same_text(preferences.items[i].key, key)) return preferences.items[i].value;
    return NULL;
}

const char *chosen_by(struct host *host, const char *owner, const char *key)
{
    return preference_value(preferences_of(host->db, owner), key);
}

void host_note_parent_channel(struct host *host, const char *channel, const char *parent)
{
    if (chosen_by(host, channel, PARENT_KEY)) return;
    preference_store(host->db, channel, PARENT_KEY, parent);
    /* Version 0.1.0 stored such a thread's games under its parent, where anyone could look them up. */
    seats_move_from_thread(host->db, parent, channel);
}

void host_note_encrypted(struct host *host, const char *channel)
{
    if (!chosen_by(host, channel, ENCRYPTED_KEY)) preference_store(host->db, channel, ENCRYPTED_KEY, "yes");
}

bool channel_is_in_reach(struct host *host, const char *channel, const char *from)
{
    return same_text(channel, from) || !chosen_by(host, channel, ENCRYPTED_KEY) ||
           chosen_by(host, from, ENCRYPTED_KEY);
}

bool host_note_arrival(struct host *host, const char *community)
{
    if (chosen_by(host, community, ARRIVED_KEY)) return false;
    preference_store(host->db, community, ARRIVED_KEY, "yes");
    return true;
}

const char *settings_channel(struct host *host, const char *channel)
{
    const char *parent = chosen_by(host, channel, PARENT_KEY);
    return parent ? parent : channel;
}

struct preferences channel_preferences(struct host *host, const char *channel)
{
    struct preferences own = preferences_of(host->db, channel);
    const char *parent = preference_value(own, PARENT_KEY);
    return parent ? preferences_of(host->db, parent) : own;
}

void host_set_preference(struct host *host, const struct actor *actor, const char *key, const char *value)
{
    preference_store(host->db, actor->person.id, key, value);
}

struct host_result channel_check_settable(struct host *host, const struct actor *actor)
{
    return actor->is_moderator || actor->is_direct ? NOT_REFUSED
                                                   : person_refuse(host, REFUSED_NOT_A_MODERATOR);
}

/* Organisers are logged one by one, as people, so that `forget` finds them. */
static void log_setting(struct host *host, const struct actor *actor, const char *key, const char *value)
{
    struct arena *arena = host_arena(host);
    if (!same_text(key, "organisers") || !value || same_text(value, "everyone")) {
        moderation_log(host, actor,
                       (struct moderation_act){"channel", .detail = arena_format(arena, "%s %s", key,
                                                                                 value ? value : "default")});
        return;
    }
    for (char *ids = arena_string(arena, value), *id; (id = strsep(&ids, "\n"));)
        moderation_log(host, actor,
                       (struct moderation_act){"channel organisers",
                                               .person = {id, chosen_by(host, id, ORGANISER_NAME)}});
}

struct host_result host_set_channel_preference(struct host *host, const struct actor *actor, const char *key,
                                               const char *value)
{
    struct host_result result = channel_check_settable(host, actor);
    if (host_refused(result)) return result;
    preference_store(host->db, settings_channel(host, actor->venue.channel), key, value);
    log_setting(host, actor, key, value);
    return result;
}

void host_name_organiser(struct host *host, const struct person *organiser)
{
    preference_store(host->db, organiser->id, ORGANISER_NAME, organiser->name);
}

enum reminders reminders_for(struct host *host, const char *person)
{
    const char *value = chosen_by(host, person, "reminders");
    return same_text(value, "dm")    ? REMIND_DIRECTLY
           : same_text(value, "off") ? REMIND_NEVER
                                     : REMIND_IN_CHANNEL;
}

bool confirms_turns(struct host *host, const char *person)
{
    return same_text(chosen_by(host, person, "confirm"), "on");
}

const char *zone_for(struct host *host, const char *person, const char *channel)
{
    const char *zone = person ? chosen_by(host, person, "zone") : NULL;
    if (!zone) zone = preference_value(channel_preferences(host, channel), "zone");
    return zone ? zone : UTC_ZONE;
}

static const struct variant *usual_game(struct host *host, const struct channel_settings *settings,
                                        const char *name)
{
    const struct variant *variant = name ? variant_find(name) : NULL;
    if (!variant) name = settings_text(host->settings, "games.default");
    for (size_t i = 0; !variant && i < variant_count(); i++)
        if (same_word(name, variant_at(i)->name)) variant = variant_at(i);
    if (variant && channel_allows_game(settings, variant)) return variant;
    for (size_t i = 0; i < variant_count(); i++)
        if (channel_allows_game(settings, variant_at(i))) return variant_at(i);
    return variant_at(0);
}

struct channel_settings channel_settings_of(struct host *host, const char *channel)
{
    struct preferences preferences = channel_preferences(host, channel);
    struct channel_settings settings = {
        .has_threads = same_text(preference_value(preferences, "threads"), "on"),
        .games = preference_value(preferences, "games"),
        .organisers = preference_value(preferences, "organisers"),
    };
    const char *clock = preference_value(preferences, "clock");
    if (clock) clock_from_typed(clock, &settings.control);
    settings.game = usual_game(host, &settings, preference_value(preferences, "game"));
    return settings;
}

static bool list_holds(const char *list, char separator, const char *item)
{
    for (const char *at = list; at; at = strchr(at, separator)) {
        at += *at == separator;
        const char *end = after_prefix(at, item);
        if (end && (!*end || *end == separator)) return true;
    }
    return false;
}

bool channel_allows_game(const struct channel_settings *settings, const struct variant *variant)
{
    return !settings->games || list_holds(settings->games, ' ', variant->name);
}

bool channel_lets_organise(const struct channel_settings *settings, const char *person)
{
    return same_text(settings->organisers, "everyone") || list_holds(settings->organisers, '\n', person);
}

void host_name_community(struct host *host, const char *community, const char *name)
{
    if (!same_text(community_name(host, community), name))
        preference_store(host->db, community, COMMUNITY_NAME_KEY, name);
}

const char *community_name(struct host *host, const char *community)
{
    return chosen_by(host, community, COMMUNITY_NAME_KEY);
}
