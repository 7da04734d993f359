/* `games` and `next`: what waits for someone, most urgent first. */
#include "daemon/chat/commands/game_list.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/strings.h"
#include "daemon/chat/commands/views.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/chat/output/unfinished_turns.h"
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
    /* An ordinary challenge that lapses loses nothing. */
    bool can_be_lost =
        has_deadline(game) && (game->stage == GAME_PLAYING || game->tournament || game_is_for_rung(game));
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
    if (entry->game.wait == WAIT_PAUSED) return UNWORDED("paused");
    return (entry->waits ? mine : theirs)[entry->game.stage];
}

static void list_notes(struct buffer *notes, const struct request *request, const struct entry *entry)
{
    struct host *host = request->host;
    const struct game_row *game = &entry->game;
    list_next(notes);
    buffer_add_text(notes, stage_words(entry));
    if (entry->left != INT64_MAX)
        list_add(notes,
                 WORDS_FROM(entry->waits ? TEMPLATE("{time} left") : TEMPLATE("they have {time} left"),
                            STYLED("time", time_left_words(notes->arena, game->control, entry->left))));
    if (game->stage == GAME_PLAYING && clock_stopped_for(host, game) > 0)
        list_add(notes, entry->waits ? WORDS("counting your vacation") : WORDS("but they are on vacation"));
    if (game->seats[other_seat(entry->seat)].marks & ALL_OFFERS) list_add(notes, WORDS("with an offer"));
    const char *audience = is_in_private(request) ? NULL : request->origin.venue.channel;
    const char *needed = entry->waits ? still_needed(host, game, audience) : NULL;
    if (needed) list_add(notes, WORDS("but {needed}", STYLED("needed", needed)));
}

static void add_entry(struct request *request, struct message_builder *builder, const struct entry *entry)
{
    const struct game_row *game = &entry->game;
    struct arena *arena = host_arena(request->host);
    struct buffer notes = {.arena = arena};
    list_notes(&notes, request, entry);
    message_break_line(builder);
    add_game_link(request->host, &builder->text, game, entry->seat);
    say(&builder->text,
        WORDS_IN("in a list of games", "{game}: {notes}",
                 STYLED("game", game_title(arena, game, request->sender.id)), SERIES("notes", &notes)));
    if (!entry->waits || game->stage != GAME_PLAYING) return;
    const char *label = game_label(arena, game, request->sender.id);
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

struct entries {
    struct entry *items;
    size_t count, waiting;
};

static struct entries most_urgent_first(struct host *host, struct seat_summaries own)
{
    struct entries entries = {.items =
                                  arena_allocate(host_arena(host), own.count + 1, sizeof *entries.items)};
    for (size_t i = 0; i < own.count; i++)
        if (read_entry(host, &own.items[i], &entries.items[entries.count]))
            entries.waiting += entries.items[entries.count++].waits;
    qsort(entries.items, entries.count, sizeof *entries.items, by_urgency);
    return entries;
}

static void add_own(struct request *request, struct message_builder *builder, struct seat_summaries own,
                    size_t page)
{
    struct entries entries = most_urgent_first(request->host, own);
    size_t count = entries.count;
    size_t pages = (count + PAGE - 1) / PAGE;
    if (page > pages) page = pages ? pages : 1;
    add_heading(request, &builder->text, count, entries.waiting);
    for (size_t i = (page - 1) * PAGE; i < count && i < page * PAGE; i++)
        add_entry(request, builder, &entries.items[i]);
    if (page < pages)
        say_line(&builder->text, WORDS("Page {page} of {pages}. Next: <games {next}>", NUMBER("page", page),
                                       NUMBER("pages", pages), NUMBER("next", page + 1)));
}

static void add_others(struct request *request, struct message_builder *builder, size_t own)
{
    /* Newest first, since old challenges are seldom worth taking. Each game gives two rows, one for each
     * seat. */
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

static bool has_games_out_of_view(const struct request *request, struct seat_summaries in_view)
{
    return seat_summaries_of(request->host->db, request->sender.id, NULL).count > in_view.count;
}

static void games(struct request *request)
{
    int64_t page = 1;
    if (!take_page(request, &page)) return;
    /* Games elsewhere are nobody's business in this channel. */
    struct seat_summaries own = own_seats_in_view(request);
    bool has_others = has_games_out_of_view(request, own);
    struct message_builder *builder = refusal_new(request);
    if (own.count > 0)
        add_own(request, builder, own, (size_t)page);
    else
        say(&builder->text, request->message->is_direct && !has_others
                                ? WORDS("You have no game. <play> starts one.")
                                : WORDS("You have no game here. <play> starts one."));
    if (has_others)
        say_line(&builder->text,
                 request->message->is_direct
                     ? out_of_reach
                     : WORDS("For your games in other channels too, send me <games> in a direct chat."));
    if (own.count < PAGE / 2 && !request->message->is_direct) add_others(request, builder, own.count);
    answer_with(request, builder);
}

/* Puts the most urgent game that waits for the sender's turn in the request, and says how many do. */
static size_t take_up_most_urgent(struct request *request)
{
    struct entries entries = most_urgent_first(request->host, own_seats_in_view(request));
    size_t turns = 0;
    request->loaded = NULL;
    for (const struct entry *it = entries.items; it < entries.items + entries.waiting; it++) {
        if (it->game.stage != GAME_PLAYING || wait_is_stopped(&it->game) || turns++ > 0) continue;
        request->loaded = loaded_game_read(request->host, it->game.number);
        request->is_player = true;
        request->seat = it->seat;
    }
    return request->loaded ? turns : 0;
}

static struct message_builder *next_game_message(struct request *request, size_t turns)
{
    struct message_builder *builder = board_message(request);
    const struct game_row *game = &request->loaded->game;
    struct buffer text = {.arena = host_arena(request->host)};
    say(&text, PLURAL("*Next: #{game}*, {title}. It is the only turn that waits for you.",
                      "*Next: #{game}*, {title}. It is the most urgent of {count} turns that wait for you.",
                      turns, NUMBER("game", game->number),
                      STYLED("title", game_title(text.arena, game, request->sender.id))));
    buffer_format(&text, "\n%s", buffer_text(&builder->text));
    builder->text = text;
    return builder;
}

static void next(struct request *request)
{
    size_t turns = take_up_most_urgent(request);
    if (turns == 0) {
        struct message_builder *builder = refusal_new(request);
        bool is_direct = request->message->is_direct;
        bool hides_some = is_direct && has_games_out_of_view(request, own_seats_in_view(request));
        say(&builder->text, is_direct && !hides_some
                                ? WORDS("No game waits for your turn. <games> lists yours.")
                                : WORDS("No game here waits for your turn. <games> lists yours."));
        if (hides_some) say_line(&builder->text, out_of_reach);
        answer_with(request, builder);
        return;
    }
    note_game_opened(request);
    if (!request->message->is_reread) answer_with(request, next_game_message(request, turns));
}

/* It was not asked for, so it goes as a reminder does: never from an encrypted room to a clear chat. It
 * counts as opened only once it has arrived. */
void open_next_game(const struct request *request)
{
    struct request next = *request;
    size_t turns = take_up_most_urgent(&next);
    if (turns == 0) return;
    const struct game_row *game = &next.loaded->game;
    if (request->message->is_reread) {
        note_game_opened(&next);
        return;
    }
    struct message_builder *builder = next_game_message(&next, turns);
    builder->purpose = PURPOSE_NEXT;
    builder->revision = game->revision;
    send_direct(next.host, builder, next.sender.id, &game->seats[next.seat].venue);
}

const struct command listing_commands[] = {
    {
        {"next", "player next", TEMPLATE("Open the most urgent game that waits for your turn"), NULL},
        .detail =
            TEMPLATE("In a direct chat it covers every channel, and finishing a turn there opens the next."),
        .aliases = "next game",
        .topic = TOPIC_TURNS,
        .run = next,
    },
    {
        {"games", "chess games", TEMPLATE("List your games, the most urgent first"), OPTIONS(PAGE_OPTION)},
        .usage = TEMPLATE("[PAGE]"),
        .detail = TEMPLATE("In a direct chat it covers every channel, and you can move from there."),
        .aliases = "list, my games",
        .topic = TOPIC_TURNS,
        .run = games,
    },
    {.spec.name = NULL},
};
