/* `games`: what waits for someone, most urgent first. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/strings.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/host/games/clocks.h"

enum { PAGE = 20, OTHERS_LISTED = 8 };

struct entry {
    struct game game;
    enum seat seat;
    bool waits;
    int64_t left;
};

static int by_urgency(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    if (a->waits != b->waits) return a->waits ? -1 : 1;
    if (a->left != b->left) return a->left < b->left ? -1 : 1;
    return a->game.number < b->game.number ? -1 : 1;
}

static bool has_deadline(const struct game *game)
{
    return game->stage != GAME_PLAYING || game->control.time > 0;
}

static bool read_entry(struct host *host, const struct seating *seating, struct entry *entry)
{
    const struct game *game = &entry->game;
    if (!game_find(host->db, seating->game, &entry->game)) return false;
    entry->seat = seating->seat;
    entry->waits = game_waits_for(game, entry->seat);
    enum seat awaited = game_waits_for(game, SEAT_A) ? SEAT_A : SEAT_B;
    /* A challenge that lapses loses nothing. */
    bool can_be_lost = has_deadline(game) && (game->stage == GAME_PLAYING || game->tournament);
    entry->left = can_be_lost ? clock_left(host, game, awaited) + clock_stopped_for(host, game) : INT64_MAX;
    return true;
}

static void add_entry(struct request *request, struct post *post, const struct entry *entry)
{
    static const char *const mine[] = {[GAME_OFFERED] = "waits for your answer",
                                       [GAME_SET_UP] = "waits for your ready",
                                       [GAME_PLAYING] = "your turn"};
    static const char *const theirs[] = {[GAME_OFFERED] = "not yet accepted",
                                         [GAME_SET_UP] = "they are not ready",
                                         [GAME_PLAYING] = "their turn"};
    const struct game *game = &entry->game;
    post_break(post);
    add_game_link(request->host, &post->text, game, entry->seat);
    styled_add(&post->text, " ");
    add_game_title(&post->text, game, request->sender.id);
    styled_add(&post->text, entry->waits ? ": *%s*" : ": %s", (entry->waits ? mine : theirs)[game->stage]);
    if (entry->waits && entry->left != INT64_MAX)
        styled_add(&post->text, ", %s left", clock_face(game->control, entry->left).text);
    if (game->stage == GAME_PLAYING && clock_stopped_for(request->host, game) > 0)
        styled_add(&post->text, entry->waits ? ", counting your vacation" : ", but they are on vacation");
    if (game->seats[other_seat(entry->seat)].marks & ALL_OFFERS) styled_add(&post->text, ", with an offer");
    if (!entry->waits || game->stage != GAME_PLAYING) return;
    const char *label = arena_format(host_arena(request->host), "#%" PRId64 " against %s", game->number,
                                     game->seats[other_seat(entry->seat)].person.name);
    const char *command = arena_format(host_arena(request->host), "board #%" PRId64, game->number);
    post_action(post, &(struct action){label, command, ACTION_PLAIN, "Open a game", NULL});
}

static void add_own(struct request *request, struct post *post, struct seatings own, size_t page)
{
    struct entry *entries = arena_allocate(host_arena(request->host), own.count, sizeof *entries);
    size_t count = 0, waiting = 0;
    for (size_t i = 0; i < own.count; i++)
        if (read_entry(request->host, &own.items[i], &entries[count])) waiting += entries[count++].waits;
    qsort(entries, count, sizeof *entries, by_urgency);

    size_t pages = (count + PAGE - 1) / PAGE;
    if (page > pages) page = pages ? pages : 1;
    post_line(post, "%p has %zu game%s%s", &request->sender, count, plural((int64_t)count),
              request->message->is_direct ? "" : " here");
    styled_add(&post->text, waiting ? ", with %zu waiting:" : ":", waiting);
    for (size_t i = (page - 1) * PAGE; i < count && i < page * PAGE; i++)
        add_entry(request, post, &entries[i]);
    if (page < pages) post_line(post, "Page %zu of %zu. Next: {games %zu}", page, pages, page + 1);
}

static void add_others(struct request *request, struct post *post, size_t own)
{
    /* The newest are the challenges that are still worth taking. A game has two seats. */
    struct seatings all = seatings_newest_in(request->host->db, request->cause.venue.channel,
                                             2 * (int64_t)(OTHERS_LISTED + own));
    size_t listed = 0;
    for (size_t i = 0; i < all.count && listed < OTHERS_LISTED; i++) {
        struct game game;
        enum seat seat;
        if ((i > 0 && all.items[i - 1].game == all.items[i].game) ||
            !game_find(request->host->db, all.items[i].game, &game))
            continue;
        if (seat_of_person(&game, request->sender.id, &seat)) continue;
        if (listed++ == 0) post_line(post, "Others here:");
        post_break(post);
        add_game_link(request->host, &post->text, &game, all.items[i].seat);
        styled_add(&post->text, " ");
        add_game_title(&post->text, &game, NULL);
    }
}

static void games(struct request *request)
{
    int64_t page = 1;
    take_if(request, "page");
    take_integer(request, 1, INT32_MAX, &page);
    if (!expect_end(request)) return;
    struct db *db = request->host->db;
    /* Games elsewhere are nobody's business in this channel. */
    struct seatings everywhere = seatings_of(db, request->sender.id, NULL);
    struct seatings own = request->message->is_direct
                              ? everywhere
                              : seatings_of(db, request->sender.id, request->cause.venue.channel);
    struct post *post = refusal_new(request);
    if (own.count > 0)
        add_own(request, post, own, (size_t)page);
    else
        post_line(post, "You have no game%s. {play} starts one.", request->message->is_direct ? "" : " here");
    if (everywhere.count > own.count)
        post_line(post, "For your games in other channels too, send me {games} in a direct chat.");
    if (own.count < PAGE / 2 && !request->message->is_direct) add_others(request, post, own.count);
    answer_with(request, post);
}

const struct command listing_commands[] = {
    {
        {"games", "chess games", "List your games, the most urgent first",
         OPTIONS({"page", "Which page", OPTION_INTEGER, .lead = "page "})},
        .usage = "[PAGE]",
        .detail = "In a direct chat it covers every channel, and you can move from there.",
        .aliases = "list, my games",
        .topic = TOPIC_TURNS,
        .run = games,
    },
    {.spec.name = NULL},
};
