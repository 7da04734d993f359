/* `games`: what waits for someone, most urgent first. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/strings.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/host/games/clocks.h"
#include "daemon/text/clock_words.h"

enum { PAGE = 20, OTHERS_LISTED = 8 };

struct entry {
    struct game_row game;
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

static bool has_deadline(const struct game_row *game)
{
    return game->stage != GAME_PLAYING || game->control.time > 0;
}

static bool read_entry(struct host *host, const struct seat_summary *summary, struct entry *entry)
{
    const struct game_row *game = &entry->game;
    if (!game_find(host->db, summary->game, &entry->game)) return false;
    entry->seat = summary->seat;
    entry->waits = game_waits_for(game, entry->seat);
    enum seat awaited = game_waits_for(game, SEAT_A) ? SEAT_A : SEAT_B;
    /* A challenge that lapses loses nothing. */
    bool can_be_lost = has_deadline(game) && (game->stage == GAME_PLAYING || game->tournament);
    entry->left = can_be_lost ? clock_left(host, game, awaited) + clock_stopped_for(host, game) : INT64_MAX;
    return true;
}

static const char *stage_words(const struct entry *entry)
{
    static const char *const mine[] = {[GAME_OFFERED] = UNWORDED("*waits for your answer*"),
                                       [GAME_SET_UP] = UNWORDED("*waits for your ready*"),
                                       [GAME_PLAYING] = UNWORDED("*your turn*")};
    static const char *const theirs[] = {[GAME_OFFERED] = UNWORDED("not yet accepted"),
                                         [GAME_SET_UP] = UNWORDED("they are not ready"),
                                         [GAME_PLAYING] = UNWORDED("their turn")};
    if (entry->game.wait == WAIT_FOR_MODERATOR) return UNWORDED("waits for a moderator");
    return (entry->waits ? mine : theirs)[entry->game.stage];
}

static void list_notes(struct buffer *notes, struct host *host, const struct entry *entry)
{
    const struct game_row *game = &entry->game;
    list_next(notes);
    buffer_add_text(notes, stage_words(entry));
    if (entry->waits && entry->left != INT64_MAX)
        list_add(notes, WORDS("{time} left",
                              STYLED("time", time_left_words(notes->arena, game->control, entry->left))));
    if (game->stage == GAME_PLAYING && clock_stopped_for(host, game) > 0)
        list_add(notes, entry->waits ? WORDS("counting your vacation") : WORDS("but they are on vacation"));
    if (game->seats[other_seat(entry->seat)].marks & ALL_OFFERS) list_add(notes, WORDS("with an offer"));
}

static void add_entry(struct request *request, struct message_builder *builder, const struct entry *entry)
{
    const struct game_row *game = &entry->game;
    struct arena *arena = host_arena(request->host);
    struct buffer notes = {.arena = arena};
    list_notes(&notes, request->host, entry);
    message_break_line(builder);
    add_game_link(request->host, &builder->text, game, entry->seat);
    say(&builder->text,
        WORDS_IN("in a list of games", "{game}: {notes}",
                 STYLED("game", game_title(arena, game, request->sender.id)), SERIES("notes", &notes)));
    if (!entry->waits || game->stage != GAME_PLAYING) return;
    const char *label =
        unworded(arena, WORDS_IN("button", "#{game} against {opponent}", NUMBER("game", game->number),
                                 TEXT("opponent", game->seats[other_seat(entry->seat)].person.name)));
    const char *command = arena_format(arena, "board #%" PRId64, game->number);
    message_add_action(
        builder, &(struct action){label, command, ACTION_PLAIN, UNWORDED_IN("button", "Open a game"), NULL});
}

static void add_heading(const struct request *request, struct buffer *out, size_t count, size_t waiting)
{
    const struct person *player = &request->sender;
    if (request->message->is_direct && waiting)
        say(out, PLURAL("{player} has {count} game, with {waiting} waiting:",
                        "{player} has {count} games, with {waiting} waiting:", count,
                        PERSON("player", player), NUMBER("waiting", waiting)));
    else if (request->message->is_direct)
        say(out, PLURAL("{player} has {count} game:", "{player} has {count} games:", count,
                        PERSON("player", player)));
    else if (waiting)
        say(out, PLURAL("{player} has {count} game here, with {waiting} waiting:",
                        "{player} has {count} games here, with {waiting} waiting:", count,
                        PERSON("player", player), NUMBER("waiting", waiting)));
    else
        say(out, PLURAL("{player} has {count} game here:", "{player} has {count} games here:", count,
                        PERSON("player", player)));
}

static void add_own(struct request *request, struct message_builder *builder, struct seat_summaries own,
                    size_t page)
{
    struct entry *entries = arena_allocate(host_arena(request->host), own.count, sizeof *entries);
    size_t count = 0, waiting = 0;
    for (size_t i = 0; i < own.count; i++)
        if (read_entry(request->host, &own.items[i], &entries[count])) waiting += entries[count++].waits;
    qsort(entries, count, sizeof *entries, by_urgency);

    size_t pages = (count + PAGE - 1) / PAGE;
    if (page > pages) page = pages ? pages : 1;
    add_heading(request, &builder->text, count, waiting);
    for (size_t i = (page - 1) * PAGE; i < count && i < page * PAGE; i++)
        add_entry(request, builder, &entries[i]);
    if (page < pages)
        say_line(&builder->text, WORDS("Page {page} of {pages}. Next: <games {next}>", NUMBER("page", page),
                                       NUMBER("pages", pages), NUMBER("next", page + 1)));
}

static void add_others(struct request *request, struct message_builder *builder, size_t own)
{
    /* The newest are the challenges that are still worth taking. A game has two seats. */
    struct seat_summaries all = seat_summaries_newest_in(request->host->db, request->origin.venue.channel,
                                                         2 * (int64_t)(OTHERS_LISTED + own));
    size_t listed = 0;
    for (size_t i = 0; i < all.count && listed < OTHERS_LISTED; i++) {
        struct game_row game;
        enum seat seat;
        if ((i > 0 && all.items[i - 1].game == all.items[i].game) ||
            !game_find(request->host->db, all.items[i].game, &game))
            continue;
        if (seat_of_person(&game, request->sender.id, &seat)) continue;
        if (listed++ == 0) say_line(&builder->text, WORDS("Others here:"));
        message_break_line(builder);
        add_game_link(request->host, &builder->text, &game, all.items[i].seat);
        buffer_add_char(&builder->text, ' ');
        buffer_add_text(&builder->text, game_title(builder->text.arena, &game, NULL));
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
    struct seat_summaries everywhere = seat_summaries_of(db, request->sender.id, NULL);
    struct seat_summaries own =
        request->message->is_direct
            ? everywhere
            : seat_summaries_of(db, request->sender.id, request->origin.venue.channel);
    struct message_builder *builder = refusal_new(request);
    if (own.count > 0)
        add_own(request, builder, own, (size_t)page);
    else
        say(&builder->text, request->message->is_direct ? WORDS("You have no game. <play> starts one.")
                                                        : WORDS("You have no game here. <play> starts one."));
    if (everywhere.count > own.count)
        say_line(&builder->text,
                 WORDS("For your games in other channels too, send me <games> in a direct chat."));
    if (own.count < PAGE / 2 && !request->message->is_direct) add_others(request, builder, own.count);
    answer_with(request, builder);
}

const struct command listing_commands[] = {
    {
        {"games", "chess games", TEMPLATE("List your games, the most urgent first"),
         OPTIONS({"page", TEMPLATE("Which page"), OPTION_INTEGER, .lead = "page "})},
        .usage = TEMPLATE("[PAGE]"),
        .detail = TEMPLATE("In a direct chat it covers every channel, and you can move from there."),
        .aliases = "list, my games",
        .topic = TOPIC_TURNS,
        .run = games,
    },
    {.spec.name = NULL},
};
