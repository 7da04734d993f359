#include "daemon/chat/output/welcome.h"

#include <string.h>

#include "adapters/limits.h"
#include "daemon/host/people/preferences.h"

/* Dice, or colours by lot, would need a commitment and then a second tap. */
#define FIRST_GAME "standard"

void add_missing_words_advice(struct buffer *text, const char *channel)
{
    if (!network_limits(channel)->may_lose_words) return;
    say_line(text, WORDS("Boards without words? Use <channel captions off>. Answers that do not cross a "
                         "bridge? Use <channel notices off>."));
}

static void add_missing_permissions(struct buffer *text, const char *lines)
{
    struct buffer list = {.arena = text->arena};
    size_t count = 0;
    for (char *rest = arena_string(text->arena, lines), *name; (name = strsep(&rest, "\n"));) {
        if (*name) list_add_text(&list, name);
        count += *name != '\0';
    }
    if (count == 0) return;
    say_line(text, PLURAL("I lack a permission here, which a moderator can give me: {permissions}.",
                          "I lack {count} permissions here, which a moderator can give me: {permissions}.",
                          count, ALL_OF("permissions", &list)));
}

void welcome(struct host *host, const struct incoming *added)
{
    struct venue venue = {added->community ? added->community : added->channel, added->channel, NULL};
    if (!host_note_arrival(host, venue.community)) return;
    struct message_builder *builder = message_new(host, 0);
    struct buffer *text = &builder->text;
    say(text,
        WORDS("Hello! I am *Chancellor*. I host chess and its variants, with dice that anyone can check."));
    struct channel_settings settings = channel_settings_of(host, added->channel);
    const char *game =
        channel_allows_game(&settings, variant_find(FIRST_GAME)) ? FIRST_GAME : settings.game->name;
    say(text, WORDS("<learn> teaches each of them."));
    say_line(text,
             WORDS("Try a game against the computer: <play {game} computer white now>", TEXT("game", game)));
    say_line(text, added->is_direct
                       ? WORDS("<play invite> gives a code for a friend, and <help> shows the rest.")
                       : WORDS("<play> challenges anyone here, and <help> shows the rest."));
    add_missing_words_advice(text, added->channel);
    add_missing_permissions(text, added->text);
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Play the computer"),
                       "play %s computer white now", game);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Learn a game"), "learn");
    send_to_venue(host, builder, &venue, NULL);
}
