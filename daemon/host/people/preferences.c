#include "daemon/host/people/preferences.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/time_control.h"
#include "storage/tables/people.h"

#define PARENT_KEY "parent"

static const char *chosen(struct preferences preferences, const char *key)
{
    for (size_t i = 0; i < preferences.count; i++)
        if (same_text(preferences.items[i].key, key)) return preferences.items[i].value;
    return NULL;
}

const char *chosen_by(struct host *host, const char *owner, const char *key)
{
    return chosen(preferences_of(host->db, owner), key);
}

void host_note_parent_channel(struct host *host, const char *channel, const char *parent)
{
    if (chosen_by(host, channel, PARENT_KEY)) return;
    preference_store(host->db, channel, PARENT_KEY, parent);
    /* Version 0.1.0 stored such a thread's games under its parent, where anyone could look them up. */
    seats_move_from_thread(host->db, parent, channel);
}

const char *settings_channel(struct host *host, const char *channel)
{
    const char *parent = chosen_by(host, channel, PARENT_KEY);
    return parent ? parent : channel;
}

static struct preferences channel_preferences(struct host *host, const char *channel)
{
    struct preferences own = preferences_of(host->db, channel);
    const char *parent = chosen(own, PARENT_KEY);
    return parent ? preferences_of(host->db, parent) : own;
}

static void apply_looks(struct looks *looks, struct preferences preferences)
{
    const char *boards = chosen(preferences, "boards"), *theme = chosen(preferences, "theme");
    const char *orientation = chosen(preferences, "orientation");
    if (boards) looks->look = boards;
    if (theme) theme_find(theme, &looks->theme);
    if (orientation)
        looks->orientation = same_text(orientation, "white") ? FACING_WHITE : FACING_PLAYER_TO_ACT;
}

struct looks looks_for(struct host *host, const char *person, const char *channel)
{
    struct looks looks = {.theme = THEME_WOOD, .orientation = FACING_PLAYER_TO_ACT};
    apply_looks(&looks, channel_preferences(host, channel));
    if (person) apply_looks(&looks, preferences_of(host->db, person));
    return looks;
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

static const struct variant *usual_game(struct host *host, const struct house_style *style, const char *name)
{
    const struct variant *variant = name ? variant_find(name) : NULL;
    if (!variant) name = settings_text(host->settings, "games.default");
    for (size_t i = 0; !variant && i < variant_count(); i++)
        if (same_word(name, variant_at(i)->name)) variant = variant_at(i);
    if (variant && style_allows_game(style, variant)) return variant;
    for (size_t i = 0; i < variant_count(); i++)
        if (style_allows_game(style, variant_at(i))) return variant_at(i);
    return variant_at(0);
}

struct house_style house_style_of(struct host *host, const char *channel)
{
    struct preferences preferences = channel_preferences(host, channel);
    struct house_style style = {
        .has_threads = same_text(chosen(preferences, "threads"), "on"),
        .games = chosen(preferences, "games"),
        .organisers = chosen(preferences, "organisers"),
    };
    const char *clock = chosen(preferences, "clock");
    if (clock) clock_from_typed(clock, &style.control);
    style.game = usual_game(host, &style, chosen(preferences, "game"));
    return style;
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

bool style_allows_game(const struct house_style *style, const struct variant *variant)
{
    return !style->games || list_holds(style->games, ' ', variant->name);
}

bool style_lets_organise(const struct house_style *style, const char *person)
{
    return same_text(style->organisers, "everyone") || list_holds(style->organisers, '\n', person);
}
