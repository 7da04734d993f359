#include "daemon/chat/output/page_links.h"

#include <inttypes.h>
#include <string.h>

#include "daemon/host/games/page_turns.h"
#include "daemon/host/page.h"
#include "daemon/host/people/page_links.h"
#include "daemon/host/sharing/watch_links.h"

#define BEFORE_SECRET "#play="

const char *page_address(struct host *host, const char *format, ...)
{
    struct buffer url = {.arena = host_arena(host)}, styled = {.arena = host_arena(host)};
    buffer_add_text(&url, host->page->url);
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&url, format, arguments);
    va_end(arguments);
    styled_add_web_address(&styled, buffer_text(&url));
    return buffer_text(&styled);
}

const char *player_address(struct host *host, const char *ticket, int64_t game)
{
    return game ? page_address(host, BEFORE_SECRET "%s&game=%" PRId64, ticket, game)
                : page_address(host, BEFORE_SECRET "%s", ticket);
}

const char *with_link_secret(struct arena *arena, const struct keyring *keys, const char *stored)
{
    char *text = arena_string(arena, stored), *mark = strstr(text, BEFORE_SECRET);
    char *ticket = mark ? mark + strlen(BEFORE_SECRET) : NULL;
    if (ticket && strlen(ticket) >= LINK_SECRET_LENGTH) {
        struct link_code secret = link_secret_of(keys, ticket);
        memcpy(ticket, secret.hex, LINK_SECRET_LENGTH);
    }
    return text;
}

static void add_link_to_check(struct host *host, struct message_builder *builder, const char *token)
{
    say_line(&builder->text, WORDS("Or have your browser check it: {link}",
                                   STYLED("link", page_address(host, "#proof=%s", token))));
}

void add_verdict_link(struct host *host, struct message_builder *builder, const struct game_row *game,
                      const struct actor *actor)
{
    if (host->page && may_share_game(host, game, actor))
        add_link_to_check(host, builder, game_token(host, game));
}

void add_tournament_verdict_link(struct message_builder *builder, const struct loaded_tournament *tournament,
                                 const struct actor *actor)
{
    struct host *host = tournament->host;
    if (host->page && may_share_tournament(tournament, actor))
        add_link_to_check(host, builder, tournament_token(host, &tournament->row));
}

const char *without_pings_at_board(struct host *host, int64_t game, const char *text)
{
    if (!host->page || !game) return text;
    char *quiet = arena_string(host_arena(host), text);
    struct spans spans = styled_spans(host_arena(host), text);
    for (const struct span *it = spans.items; it < spans.items + spans.count; it++)
        if (it->notifies && is_at_board(host, it->person, game))
            styled_stop_notifying(quiet, &(struct person){it->person, it->text});
    return quiet;
}

void make_spare_if_on_page(struct host *host, struct message_builder *builder, const struct game_row *game)
{
    /* Until both have moved, the message may be the one that tells of the start. */
    bool have_both_moved = game->seats[SEAT_A].marks & game->seats[SEAT_B].marks & MARK_MOVED;
    if (!host->page || !have_both_moved || !seats_are_at_board(host, game->seats, game->number)) return;
    builder->most_urgency = URGENCY_SPARE;
    builder->topic = arena_format(host_arena(host), "turn of %" PRId64, game->number);
}
