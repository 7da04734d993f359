/* What follows once a network has delivered a reply, or has given up on it. */
#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/chat.h"
#include "daemon/chat/commands/table.h"
#include "daemon/chat/input/opened_game.h"
#include "daemon/chat/input/waiting_seeds.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/reminders.h"
#include "daemon/chat/output/results.h"
#include "daemon/chat/output/tournament_lots.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/games/seed_order.h"
#include "daemon/host/tournaments/lots.h"
#include "storage/tables/game_views.h"
#include "storage/tables/tournaments.h"

static bool reaches(const struct reply *reply, const struct game_seat *seat)
{
    if (reply->direct_to) return same_text(reply->direct_to, seat->person.id);
    return same_text(reply->channel, seat->venue.channel);
}

static bool find_unchanged_game(struct host *host, const struct reply *reply, struct game_row *game)
{
    return game_find(host->db, reply->game, game) && game->revision == reply->revision;
}

static void keep_link(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    if (receipt->message && !reply->direct_to && !reply->is_private)
        game_view_store_prompt(host->db, reply->game, reply->revision, receipt->message);
}

/* Anything that tells a player of their turn starts their clock, wherever they asked for it. After a restore
 * the turn waits for its fresh commitment, which a view lacks. */
static void view_delivered(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    struct game_row game;
    if (receipt->delivery == DELIVERY_DONE && game_find(host->db, reply->game, &game) &&
        game.restore_stage == RESTORE_NONE)
        host_prompt_shown(host, &game, reply->revision);
}

static void next_game_delivered(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    view_delivered(host, reply, receipt);
    if (receipt->delivery == DELIVERY_DONE)
        game_note_opened(host, (struct memo_key){reply->direct_to, DIRECT_PLACE, MEMO_OPENED_GAME},
                         (struct opened_game){reply->game, reply->revision});
}

static void prompt_delivered(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    struct game_row game;
    if (!find_unchanged_game(host, reply, &game)) return;
    const struct game_seat *awaited = &game.seats[game_awaited_seat(&game)];
    if (!reaches(reply, awaited)) return;
    if (receipt->delivery == DELIVERY_DONE) {
        keep_link(host, reply, receipt);
        host_prompt_shown(host, &game, reply->revision);
    } else if (game.stage == GAME_PLAYING && !game.is_prompt_shown && !reply->direct_to) {
        reply_redirect(host, reply, awaited->person.id);
    }
}

static void commitment_delivered(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    if (receipt->delivery == DELIVERY_DONE)
        host_commitment_posted(host, reply->game, reply->channel, receipt->date);
    else
        host_commitment_failed(host, reply->game, reply->channel);
    prompt_delivered(host, reply, receipt);
    seeds_try_again(host, reply->game, command_named("accept"), command_named("ready"));
}

/* A game outlives its channel, so its players are told in their direct chats how it ends. */
static void tell_directly(struct host *host, const struct reply *reply)
{
    struct game_row game;
    if (reply->direct_to || !find_unchanged_game(host, reply, &game)) return;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct game_seat *it = &game.seats[seat];
        if (it->person.id && seat_kind_of(&game, seat)->is_prompted && reaches(reply, it))
            reply_redirect(host, reply, it->person.id);
    }
    struct tournament_row tournament;
    enum seat seat;
    bool needs_organiser = game.wait == WAIT_FOR_MODERATOR && game.tournament;
    if (needs_organiser && tournament_find(host->db, game.tournament, &tournament) &&
        tournament.organiser.id && !seat_of_person(&game, tournament.organiser.id, &seat))
        reply_redirect(host, reply, tournament.organiser.id);
}

/* If the reply was a lot's notice, has the lot drawn and announces what follows. */
static void lot_notice_delivered(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    const char *digits = reply->purpose ? after_prefix(reply->purpose, PURPOSE_LOT) : NULL;
    int64_t number = 0;
    if (!digits || !read_integer(digits, 1, INT64_MAX, &number) || receipt->delivery != DELIVERY_DONE) return;
    /* The console gives its output no ids. */
    const char *message = receipt->message
                              ? receipt->message
                              : arena_format(host_arena(host), "%s:notice-%" PRId64 "-%" PRId64,
                                             network_of(host, reply->channel), number, reply->revision);
    announce_events(host, host_lot_notice_posted(host, number, reply->revision, message).events, NULL);
}

void chat_delivered(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    const char *purpose = reply->purpose;
    bool has_failed = receipt->delivery == DELIVERY_FAILED;
    bool is_prompt = purpose_is_prompt(purpose), is_end = same_text(purpose, PURPOSE_END);
    /* Only now has every version of the last turn's draft gone out. */
    if (is_prompt || is_end)
        slot_clear(host->db, reply->channel, draft_slot(host, reply->game, reply->revision - 1));

    if (same_text(purpose, PURPOSE_COMMITMENT))
        commitment_delivered(host, reply, receipt);
    else if (is_prompt)
        prompt_delivered(host, reply, receipt);
    else if (same_text(purpose, PURPOSE_VIEW))
        view_delivered(host, reply, receipt);
    else if (same_text(purpose, PURPOSE_NEXT))
        next_game_delivered(host, reply, receipt);
    else if (has_failed && same_text(purpose, PURPOSE_REMINDER))
        remind_in_channels(host, reply->direct_to);
    else if (has_failed && (is_end || same_text(purpose, PURPOSE_REVIEW)))
        tell_directly(host, reply);
    else
        lot_notice_delivered(host, reply, receipt);
}
