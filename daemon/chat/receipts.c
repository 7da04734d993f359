/* What follows once a network has delivered a reply, or has given up on it. */
#include "common/strings.h"
#include "daemon/chat/chat.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/reminders.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/seat_kinds.h"
#include "storage/tables/game_views.h"

static bool reaches(const struct reply *reply, const struct game_seat *seat)
{
    if (reply->direct_to) return same_text(reply->direct_to, seat->person.id);
    return same_text(reply->channel, seat->venue.channel);
}

static bool find_unchanged_game(struct host *host, const struct reply *reply, struct game_row *game)
{
    return game_find(host->db, reply->game, game) && game->revision == reply->revision;
}

static void keep_link(struct host *host, const struct reply *reply, const struct receipt *receipt,
                      const char *channel)
{
    if (receipt->message && !reply->direct_to)
        game_view_store_prompt(host->db, reply->game, reply->revision, channel, receipt->message);
}

/* No clock runs for someone who could not be told: their direct chat is tried, and failing that it waits. */
static void start_clock(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    struct game_row game;
    if (!find_unchanged_game(host, reply, &game)) return;
    const struct game_seat *awaited = &game.seats[game_awaited_seat(&game)];
    if (!reaches(reply, awaited)) return;
    if (receipt->delivery == DELIVERY_DONE) {
        keep_link(host, reply, receipt, NULL);
        host_prompt_shown(host, &game, reply->revision);
    } else if (game.stage == GAME_PLAYING && !game.is_running && !reply->direct_to) {
        reply_redirect(host, reply, awaited->person.id);
    }
}

/* A game outlives its channel: whoever a turn or the end was news for is told in their direct chat. */
static void tell_directly(struct host *host, const struct reply *reply)
{
    struct game_row game;
    if (reply->direct_to || !find_unchanged_game(host, reply, &game)) return;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct game_seat *it = &game.seats[seat];
        bool is_news = game.stage == GAME_OVER || game_waits_for(&game, seat);
        if (is_news && it->person.id && seat_kind_of(&game, seat)->is_prompted && reaches(reply, it))
            reply_redirect(host, reply, it->person.id);
    }
}

void chat_delivered(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    if (same_text(reply->purpose, PURPOSE_REMINDER)) {
        if (receipt->delivery == DELIVERY_FAILED) remind_in_channels(host, reply->direct_to);
        return;
    }
    bool is_timed = same_text(reply->purpose, PURPOSE_CLOCK);
    if (!is_timed && !same_text(reply->purpose, PURPOSE_ASK) && !same_text(reply->purpose, PURPOSE_END))
        return;
    /* Only now has every version of the last turn's draft gone out. */
    slot_clear(host->db, reply->channel, draft_slot(host, reply->game, reply->revision - 1));
    if (is_timed)
        start_clock(host, reply, receipt);
    else if (receipt->delivery == DELIVERY_FAILED)
        tell_directly(host, reply);
    else if (same_text(reply->purpose, PURPOSE_ASK))
        keep_link(host, reply, receipt, reply->channel);
}
