#include "daemon/chat/output/reminders.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/people/preferences.h"

/* A reminder may come early by this share of the turn's time, to go with another. */
enum { EARLY_SHARE = 50, MOST_LISTED = 12 };

struct games {
    struct game_row *items;
    size_t count;
};

static const struct game_seat *actor_of(const struct game_row *game)
{
    return &game->seats[game->to_act];
}

static struct games running_games(struct host *host, const char *person)
{
    struct seat_summaries summaries = seat_summaries_of(host->db, person, NULL);
    struct games games = {arena_allocate(host_arena(host), summaries.count + 1, sizeof *games.items), 0};
    for (const struct seat_summary *it = summaries.items; it < summaries.items + summaries.count; it++) {
        struct game_row *game = &games.items[games.count];
        if (it->stage != GAME_PLAYING || it->to_act != it->seat || !it->is_per_turn) continue;
        games.count += game_find(host->db, it->game, game) && game->is_running;
    }
    return games;
}

/* About those of the games that are in `channel`, or about all if that is NULL. */
static struct message_builder *reminder(struct host *host, struct games games, const char *channel)
{
    struct message_builder *builder = message_new(host, 0);
    struct buffer list = {.arena = host_arena(host)};
    size_t count = 0;
    for (const struct game_row *game = games.items; game < games.items + games.count; game++) {
        if (channel && !same_text(channel, actor_of(game)->venue.channel)) continue;
        builder->game = ++count == 1 ? game->number : 0;
        if (count > MOST_LISTED) {
            styled_add(&list, count == MOST_LISTED + 1 ? "\nAlso " : ", ");
            styled_add(&list, "#%" PRId64, game->number);
            continue;
        }
        styled_add(&list, "\n");
        add_game_link(host, &list, game, game->to_act);
        styled_add(&list, " ");
        add_game_title(&list, game, actor_of(game)->person.id);
        styled_add(&list, ": ");
        add_time_left(host, &list, game, game->to_act);
    }
    message_add_line(builder, "⏰ @%p, a reminder: it is your turn", &actor_of(games.items)->person);
    styled_add(&builder->text, count > 1 ? " in %zu games." : ".", count);
    buffer_add_text(&builder->text, buffer_text(&list));
    if (builder->game)
        message_add_button(builder, ACTION_MAIN, "Show the board", "board #%" PRId64, builder->game);
    return builder;
}

static void send_to_channels(struct host *host, struct games games)
{
    for (size_t i = 0; i < games.count; i++) {
        const struct game_row *game = &games.items[i];
        const struct venue *venue = &actor_of(game)->venue;
        size_t first = 0;
        while (!same_text(actor_of(&games.items[first])->venue.channel, venue->channel))
            first++;
        if (first < i) continue;
        struct message_builder *builder =
            reminder(host, (struct games){games.items + i, games.count - i}, venue->channel);
        if (builder->game)
            send_to_seat(host, builder, game, game->to_act, NULL);
        else
            send_to_venue(host, builder, &(struct venue){venue->community, venue->channel, NULL}, NULL);
    }
}

void remind(struct host *host, const struct game_row *game, int64_t now)
{
    const struct game_seat *actor = actor_of(game);
    struct games due = running_games(host, actor->person.id);
    size_t kept = 0;
    for (struct game_row *other = due.items; other < due.items + due.count; other++) {
        if (other->is_reminded || wait_warning(other) > now + other->control.time / EARLY_SHARE) continue;
        other->is_reminded = true;
        if (other->number != game->number) game_save_waiting(host, other);
        due.items[kept++] = *other;
    }
    due.count = kept;

    enum reminders how = reminders_for(host, actor->person.id);
    if (how == REMIND_IN_CHANNEL) send_to_channels(host, due);
    if (how != REMIND_DIRECTLY || due.count == 0) return;
    struct message_builder *builder = reminder(host, due, NULL);
    builder->purpose = PURPOSE_REMINDER;
    send_direct(host, builder, actor->person.id, &actor->venue);
}

void remind_in_channels(struct host *host, const char *person)
{
    struct games due = running_games(host, person);
    size_t kept = 0;
    for (size_t i = 0; i < due.count; i++)
        if (due.items[i].is_reminded) due.items[kept++] = due.items[i];
    due.count = kept;
    send_to_channels(host, due);
}
