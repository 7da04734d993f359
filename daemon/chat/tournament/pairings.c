#include <inttypes.h>

#include "common/utf8.h"
#include "daemon/chat/tournament/handlers.h"
#include "daemon/chat/tournament/selection.h"
#include "daemon/chat/tournament/tables.h"
#include "daemon/chat/tournament/words.h"

/* Characters, which leaves room for the words around the list, and for a network's markup. */
enum { LONGEST_LIST = 1200, MOST_LINKS = 3, MOST_NOTIFIED = 8 };

struct listing {
    const struct contest *contest;
    int round;
    const struct entrant *reader;
    struct buffer shown, whole; /* styled, and plain */
    size_t characters;
    int left_out, notified;
};

static bool is_listed(const struct listing *list, const struct fixture *fixture)
{
    return list->round == ALL_ROUNDS ? fixture->black != NOBODY : fixture->round == list->round;
}

static void add_player(struct buffer *line, struct listing *list, const struct fixture *fixture, int entrant)
{
    bool is_news = !list->reader && fixture->game == 0 &&
                   event_entrant(&list->contest->event, entrant)->presence == PRESENT &&
                   list->notified++ < MOST_NOTIFIED;
    styled_add(line, is_news ? "@%p" : "%p", player_numbered(list->contest, entrant));
}

static const char *bye_words(const struct event *event, const struct fixture *bye)
{
    if (event->format == FORMAT_SWISS) return "has a bye, worth 1 point";
    if (event->format != FORMAT_KNOCKOUT) return "rests";
    return bye->round == event->rounds ? "has no opponent left" : "goes through with a bye";
}

static void add_fixture(struct buffer *line, struct listing *list, const struct fixture *fixture)
{
    const struct contest *contest = list->contest;
    if (fixture->game) styled_add(line, "#%" PRId64 " ", fixture->game);
    add_player(line, list, fixture, fixture->white);
    if (fixture->black == NOBODY) {
        styled_add(line, " %s.", bye_words(&contest->event, fixture));
        return;
    }
    styled_add(line, fixture->result == FIXTURE_PENDING ? " %s " : " *%s* ", result_text(fixture->result));
    add_player(line, list, fixture, fixture->black);
    if (fixture_is_forfeit(fixture)) styled_add(line, " (forfeit)");
    if (fixture->lot)
        styled_add(line, " (%p by lot)",
                   player_numbered(contest, fixture->lot % 2 ? fixture->white : fixture->black));
}

/* A Swiss bye is last on the list, and its player hears of it nowhere else. */
static void add_line(struct listing *list, const struct fixture *fixture)
{
    struct buffer line = {.arena = list->whole.arena};
    size_t start = list->whole.length;
    add_fixture(&line, list, fixture);
    styled_to_plain(&list->whole, line.data, "");
    buffer_add_char(&list->whole, '\n');
    list->characters += utf8_count(list->whole.data + start, list->whole.length - start);
    if (list->characters <= LONGEST_LIST ||
        (fixture->black == NOBODY && list->contest->it.format != FORMAT_KNOCKOUT))
        buffer_format(&list->shown, "\n%s", line.data);
    else
        list->left_out++;
}

static void add_links(struct message_builder *builder, const struct listing *list)
{
    const struct event *event = &list->contest->event;
    struct host *host = list->contest->host;
    int links = 0;
    for (const struct fixture *it = event->fixtures; it < event->fixtures + event->fixture_count; it++) {
        struct game_row game;
        if (!is_listed(list, it) || it->result != FIXTURE_PENDING || !fixture_has(it, list->reader->number))
            continue;
        if (links == MOST_LINKS) {
            styled_add(&builder->text, " and more in {games}");
            return;
        }
        if (!game_find(host->db, it->game, &game)) continue;
        styled_add(&builder->text, links++ ? ", " : "\nYours: ");
        add_game_link(host, &builder->text, &game, SEAT_A);
    }
}

void add_pairings(struct message_builder *builder, const struct contest *contest, int round,
                  const struct entrant *reader)
{
    const struct event *event = &contest->event;
    struct listing list = {contest, round, reader, .shown = {.arena = event->arena},
                           .whole = {.arena = event->arena}};
    for (int i = 0; i < event->fixture_count; i++)
        if (is_listed(&list, &event->fixtures[i])) add_line(&list, &event->fixtures[i]);
    buffer_add_text(&builder->text, buffer_text(&list.shown));
    if (list.left_out > 0) {
        message_add_line(builder, "The file has these, and %d more.", list.left_out);
        builder->file =
            (struct file){.contents = buffer_bytes(&list.whole),
                          .name = arena_format(event->arena, "%s-pairings.txt", file_stem(contest)),
                          .media_type = "text/plain; charset=utf-8"};
    }
    if (reader && reader->number != NOBODY) add_links(builder, &list);
}

void run_tournament_pairings(struct request *request)
{
    static const struct entrant onlooker = {.number = NOBODY};
    const struct contest *contest = take_tournament(request, WANT_ANY, "round");
    if (!contest) return;
    const struct event *event = &contest->event;
    struct message_builder *builder = answer_new(request);
    int round = contest->it.plays_together ? ALL_ROUNDS : event->rounds_paired;
    if (event->rounds_paired == 0) {
        message_add_line(builder, "*%s* has no pairings: ", contest->it.name);
        add_progress(&builder->text, contest);
        styled_add(&builder->text, ".");
    } else {
        if (!take_count(request, "round", 1, event->rounds_paired, &round) || !expect_end(request)) return;
        const struct entrant *reader = event_find(event, request->sender.id);
        message_add_line(builder, "*%s, %s.* White is named first.", contest->it.name,
                         round == ALL_ROUNDS ? "all rounds" : round_words(contest, round));
        add_pairings(builder, contest, round, reader ? reader : &onlooker);
    }
    answer_with(request, builder);
}
