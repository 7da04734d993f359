#include "daemon/chat/timekeeping.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/chat.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/reminders.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/turns.h"

static void offer_computer(struct message_builder *builder, const struct loaded_game *loaded)
{
    const char *variant = loaded->variant->name;
    styled_add(&builder->text, " The computer will play you now: {play %s computer}", variant);
    message_add_button(builder, ACTION_MAIN, "Play the computer", "play %s computer", variant);
}

static void tell_expiry(struct host *host, struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    message_add_line(builder, "%p's challenge #%" PRId64 " has expired", &game->seats[SEAT_A].person,
                     game->number);
    styled_add(&builder->text,
               game->stage == GAME_OFFERED ? ": nobody took it up." : ": nobody said `ready`.");
    if (game->stage == GAME_OFFERED) offer_computer(builder, loaded);
    tell_withdrawal(host, loaded, builder, NULL);
}

void tell_time_out(struct host *host, struct loaded_game *loaded, const struct origin *origin)
{
    struct game_row *game = &loaded->game;
    if (game->stage != GAME_PLAYING && !game->tournament) {
        tell_expiry(host, loaded);
        return;
    }
    struct outcome outcome = timeout_outcome(loaded);
    struct message_builder *builder = message_new(host, game->number);
    if (origin) message_add_line(builder, "That came after the time had run out.");
    if (!wait_is_timed(game))
        message_add_line(builder, "After %s of silence, this game is put away.",
                         duration_words(IDLE_LIMIT).text);
    else if (outcome.closing == CLOSED_ABORTED)
        message_add_line(builder, "%p never moved.", &game->seats[game->to_act].person);
    tell_ending(host, loaded, outcome, builder, origin);
}

static void add_awaited(struct message_builder *builder, const struct game_row *game)
{
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        if (game_waits_for(game, seat)) styled_add(&builder->text, "@%p ", &game->seats[seat].person);
}

static void warn_of_idleness(struct host *host, struct message_builder *builder,
                             const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    int64_t left = wait_deadline(game) - wait_warning(game);
    add_awaited(builder, game);
    styled_add(&builder->text, "Game ");
    add_game_link(host, &builder->text, game, game->to_act);
    styled_add(&builder->text,
               " has waited %s for you. In %s it will be put away, %s. {board #%" PRId64 "} shows it.",
               duration_words(IDLE_LIMIT - left).text, duration_words(left).text,
               timeout_outcome(loaded).winner ? "as a loss" : "with no result", game->number);
}

static void warn(struct host *host, struct loaded_game *loaded, int64_t now)
{
    struct game_row *game = &loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    if (!wait_is_timed(game)) {
        warn_of_idleness(host, builder, loaded);
    } else if (game->stage == GAME_OFFERED) {
        message_add_line(builder, "Nobody has taken %p's challenge #%" PRId64 " yet, and it stays open.",
                         &game->seats[SEAT_A].person, game->number);
        offer_computer(builder, loaded);
    } else if (game->stage == GAME_SET_UP) {
        add_awaited(builder, game);
        styled_add(&builder->text, "Game #%" PRId64 " waits for your {ready #%" PRId64 "}: ", game->number,
                   game->number);
        add_time_left(host, &builder->text, game, game_waits_for(game, SEAT_A) ? SEAT_A : SEAT_B);
        message_add_button(builder, ACTION_GOOD, "Ready", "ready #%" PRId64, game->number);
    } else {
        remind(host, game, now);
    }
    if (builder->text.length > 0) send_to_game(host, builder, game, NULL);
    game->is_reminded = true;
}

/* Messages are known to have been read only up to the timer's own moment, so that is what counts as now. */
void ring_for_game(struct host *host, const struct timer *timer)
{
    struct loaded_game *loaded = loaded_game_read(host, timer->subject);
    if (!loaded || !game_is_open(&loaded->game)) return;
    struct game_row *game = &loaded->game;
    game->alarm = 0;
    if (wait_deadline(game) <= timer->due) {
        tell_time_out(host, loaded, NULL);
        return;
    }
    if (wait_warning(game) <= timer->due) warn(host, loaded, timer->due);
    game_save_waiting(host, game);
}

const char *draft_slot(struct host *host, int64_t game, int64_t revision)
{
    return arena_format(host_arena(host), "draft %" PRId64 " %" PRId64, game, revision);
}

static bool reaches(const struct reply *reply, const struct game_seat *seat)
{
    if (reply->direct_to) return same_text(reply->direct_to, seat->person.id);
    return same_text(reply->channel, seat->venue.channel);
}

/* No clock runs for someone who could not be told: their direct chat is tried, and failing that it waits. */
static void start_clock(struct host *host, const struct reply *reply, const struct receipt *receipt)
{
    struct game_row game;
    if (!game_find(host->db, reply->game, &game) || game.revision != reply->revision) return;
    const struct game_seat *awaited = &game.seats[game_waits_for(&game, SEAT_A) ? SEAT_A : SEAT_B];
    if (!reaches(reply, awaited)) return;
    if (receipt->delivery == DELIVERY_DONE) {
        if (receipt->message && !reply->direct_to) game.shown = receipt->message;
        wait_run(host, &game);
        game_save_waiting(host, &game);
    } else if (game.stage == GAME_PLAYING && !game.is_running && !reply->direct_to) {
        reply_redirect(host, reply, awaited->person.id);
    }
}

/* A game outlives its channel: whoever a turn or the end was news for is told in their direct chat. */
static void tell_directly(struct host *host, const struct reply *reply)
{
    struct game_row game;
    if (reply->direct_to || !game_find(host->db, reply->game, &game) || game.revision != reply->revision)
        return;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct game_seat *it = &game.seats[seat];
        bool is_news = game.stage == GAME_OVER || game_waits_for(&game, seat);
        if (is_news && it->person.id && !computer_level(&it->person) && reaches(reply, it))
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
    else if (receipt->message && !reply->direct_to && same_text(reply->purpose, PURPOSE_ASK))
        game_note_shown(host->db, reply->game, reply->revision, reply->channel, receipt->message);
}
