#include "daemon/tournament/event.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/dice/lines.h"
#include "daemon/tournament/berger.h"
#include "daemon/tournament/knockout.h"
#include "daemon/tournament/match.h"
#include "daemon/tournament/swiss.h"

const char *format_name(enum tournament_format format)
{
    static const char *const names[] = {[FORMAT_SWISS] = "swiss",
                                        [FORMAT_ROUND_ROBIN] = "roundrobin",
                                        [FORMAT_DOUBLE_ROUND_ROBIN] = "double-roundrobin",
                                        [FORMAT_KNOCKOUT] = "knockout"};
    return names[format];
}

bool format_is_round_robin(enum tournament_format format)
{
    return format == FORMAT_ROUND_ROBIN || format == FORMAT_DOUBLE_ROUND_ROBIN;
}

int format_most_entrants(enum tournament_format format)
{
    return format_is_round_robin(format) ? MOST_ROUND_ROBIN_ENTRANTS : MOST_ENTRANTS;
}

int format_rounds(enum tournament_format format, int entrants)
{
    int cycle = berger_rounds(entrants);
    if (format == FORMAT_KNOCKOUT) return knockout_rounds(entrants);
    if (format == FORMAT_SWISS) return cycle < MOST_SWISS_ROUNDS ? cycle : MOST_SWISS_ROUNDS;
    return format == FORMAT_DOUBLE_ROUND_ROBIN ? 2 * cycle : cycle;
}

int swiss_usual_rounds(int entrants)
{
    enum { FEWEST = 3 };
    if (entrants <= FEWEST_ENTRANTS) return 1;
    int enough = knockout_rounds(entrants) + 1, safe = (entrants + 1) / 2;
    return safe < FEWEST ? FEWEST : enough < safe ? enough : safe;
}

struct entrant *event_add_entrant(struct event *event, struct entrant entrant)
{
    event->entrants =
        arena_make_room(event->arena, event->entrants, (size_t)event->entrant_count, sizeof entrant);
    entrant.number = ++event->entrant_count;
    event->entrants[entrant.number - 1] = entrant;
    return &event->entrants[entrant.number - 1];
}

struct fixture *event_add_fixture(struct event *event, struct fixture fixture)
{
    event->fixtures =
        arena_make_room(event->arena, event->fixtures, (size_t)event->fixture_count, sizeof fixture);
    fixture.number = ++event->fixture_count;
    event->fixtures[fixture.number - 1] = fixture;
    return &event->fixtures[fixture.number - 1];
}

bool event_could_have(const struct event *event, const struct fixture *fixture)
{
    return fixture->white >= 1 && fixture->white <= event->entrant_count && fixture->black >= NOBODY &&
           fixture->black <= event->entrant_count && fixture->result <= FIXTURE_BYE;
}

void event_take_first_lot(struct event *event, const struct roll *lot, const char *spelled_seed)
{
    event->initial_colour = lot->faces[0] % 2 == 1 ? SEAT_WHITE : SEAT_BLACK;
    roll_digest(&lot->link, spelled_seed, event->lot_digest);
}

int event_present(const struct event *event)
{
    int present = 0;
    for (int i = 0; i < event->entrant_count; i++)
        present += event->entrants[i].presence == PRESENT;
    return present;
}

int event_pending(const struct event *event)
{
    int pending = 0;
    for (int i = 0; i < event->fixture_count; i++)
        pending += event->fixtures[i].result == FIXTURE_PENDING;
    return pending;
}

struct entrant *event_find(const struct event *event, const char *person)
{
    for (int i = 0; i < event->entrant_count; i++)
        if (same_text(event->entrants[i].person, person)) return &event->entrants[i];
    return NULL;
}

int event_no_shows(const struct event *event, int entrant)
{
    int missed = 0;
    for (int i = 0; i < event->fixture_count; i++) {
        const struct fixture *fixture = &event->fixtures[i];
        missed += fixture->game != 0 && fixture_has(fixture, entrant) && fixture_is_forfeit(fixture) &&
                  fixture_winner(fixture) != entrant;
    }
    return missed;
}

struct ticket {
    int entrant, rating;
    uint8_t hash[crypto_hash_sha256_BYTES];
};

static struct ticket ticket_of(const struct event *event, const struct entrant *entrant)
{
    struct ticket ticket = {.entrant = entrant->number, .rating = entrant->rating};
    char digest[2 * ROLL_DIGEST_BYTES + 1];
    struct buffer text = {0};
    buffer_format(&text, "chancellor seeding 1\n%s\n",
                  sodium_bin2hex(digest, sizeof digest, event->lot_digest, ROLL_DIGEST_BYTES));
    line_escape(&text, entrant->person);
    buffer_add_char(&text, '\n');
    crypto_hash_sha256(ticket.hash, (const uint8_t *)text.data, text.length);
    buffer_free(&text);
    return ticket;
}

static int by_seeding(const void *left, const void *right)
{
    const struct ticket *a = left;
    const struct ticket *b = right;
    return a->rating != b->rating ? b->rating - a->rating : memcmp(a->hash, b->hash, sizeof a->hash);
}

struct seeding event_seeding(const struct event *event)
{
    size_t count = (size_t)event->entrant_count;
    struct ticket *tickets = allocate(count + 1, sizeof *tickets);
    for (size_t i = 0; i < count; i++)
        tickets[i] = ticket_of(event, &event->entrants[i]);
    qsort(tickets, count, sizeof *tickets, by_seeding);
    struct seeding seeding = {arena_allocate(event->arena, count + 1, sizeof(int)),
                              arena_allocate(event->arena, count + 1, sizeof(int))};
    for (int rank = 1; rank <= event->entrant_count; rank++) {
        seeding.entrant_at[rank] = tickets[rank - 1].entrant;
        seeding.rank_of[tickets[rank - 1].entrant] = rank;
    }
    free(tickets);
    return seeding;
}

static void enter_fixture(struct crosstable *table, struct seeding seeding, const struct fixture *fixture,
                          int round)
{
    static const enum round_result results[][2] = {
        [FIXTURE_PENDING] = {ROUND_PENDING, ROUND_PENDING},
        [FIXTURE_WHITE_WON] = {ROUND_WIN, ROUND_LOSS},
        [FIXTURE_BLACK_WON] = {ROUND_LOSS, ROUND_WIN},
        [FIXTURE_DRAWN] = {ROUND_DRAW, ROUND_DRAW},
        [FIXTURE_BLACK_FORFEITED] = {ROUND_FORFEIT_WIN, ROUND_FORFEIT_LOSS},
        [FIXTURE_WHITE_FORFEITED] = {ROUND_FORFEIT_LOSS, ROUND_FORFEIT_WIN},
        [FIXTURE_BOTH_FORFEITED] = {ROUND_FORFEIT_LOSS, ROUND_FORFEIT_LOSS},
        [FIXTURE_VOID] = {ROUND_FORFEIT_LOSS, ROUND_FORFEIT_LOSS},
        [FIXTURE_BYE] = {ROUND_PAIRING_BYE, ROUND_BLANK},
    };
    bool rests = fixture->result == FIXTURE_BYE && table->system == SYSTEM_ROUND_ROBIN;
    struct board_pair pair = {seeding.rank_of[fixture->white], seeding.rank_of[fixture->black]};
    crosstable_enter_board(table, round, pair, rests ? ROUND_ZERO_BYE : results[fixture->result][0],
                           results[fixture->result][1]);
}

/* Each game goes in the first column of its round in which its players are free. */
static void enter_fixtures(struct crosstable *table, const struct event *event, struct seeding seeding)
{
    for (int i = 0, first_column = 0; i < event->fixture_count; i++) {
        const struct fixture *fixture = &event->fixtures[i];
        if (i == 0 || fixture->round != fixture[-1].round) first_column = table->rounds + 1;
        int column = first_column;
        while (crosstable_entry(table, seeding.rank_of[fixture->white], column).result != ROUND_BLANK)
            column++;
        enter_fixture(table, seeding, fixture, column);
    }
}

struct crosstable event_crosstable(const struct event *event, struct seeding seeding)
{
    struct crosstable table = crosstable_make(event->entrant_count);
    table.system = event->format == FORMAT_SWISS      ? SYSTEM_SWISS
                   : event->format == FORMAT_KNOCKOUT ? SYSTEM_KNOCKOUT
                                                      : SYSTEM_ROUND_ROBIN;
    table.initial_colour = event->initial_colour;
    enter_fixtures(&table, event, seeding);
    table.planned_rounds = table.rounds + event->rounds - event->rounds_paired;
    for (int rank = 1; rank <= table.player_count; rank++) {
        const struct entrant *entrant = event_entrant(event, seeding.entrant_at[rank]);
        table.players[rank].name = copy_string(entrant->name);
        table.players[rank].rating = entrant->rating;
        if (entrant->presence != PRESENT && table.system == SYSTEM_SWISS &&
            table.rounds < table.planned_rounds)
            crosstable_enter(&table, rank, table.rounds + 1, (struct round_entry){.result = ROUND_ZERO_BYE});
    }
    return table;
}

static bool pair_by_rank(const struct event *event, struct seeding seeding, struct board_pair *boards,
                         int *count)
{
    if (event->format == FORMAT_SWISS) {
        struct crosstable table = event_crosstable(event, seeding);
        bool paired = swiss_pair(&table, boards, count);
        crosstable_free(&table);
        return paired;
    }
    /* The table's second cycle is its first with the colours reversed. */
    int skipped = event->initial_colour == SEAT_BLACK ? berger_rounds(event->entrant_count) : 0;
    *count = berger_pair(event->entrant_count, skipped + event->rounds_paired + 1, boards);
    return true;
}

bool event_next_round(const struct event *event, struct fixtures *round)
{
    struct seeding seeding = event_seeding(event);
    size_t room = (size_t)event->entrant_count;
    *round = (struct fixtures){.items = arena_allocate(event->arena, room, sizeof(struct fixture))};
    if (event->format == FORMAT_KNOCKOUT) {
        matches_of_next_round(event, seeding, round);
        return true;
    }
    struct board_pair *boards = arena_allocate(event->arena, room, sizeof *boards);
    bool paired = pair_by_rank(event, seeding, boards, &round->count);
    for (int i = 0; i < round->count; i++)
        round->items[i] =
            (struct fixture){.round = event->rounds_paired + 1,
                             .board = i + 1,
                             .white = seeding.entrant_at[boards[i].white],
                             .black = seeding.entrant_at[boards[i].black],
                             .result = boards[i].black == NOBODY ? FIXTURE_BYE : FIXTURE_PENDING};
    return paired;
}

/* Whoever leaves with every game played or under way has finished the event, and has not dropped out. */
static bool has_dropped_out(const struct event *event, int entrant)
{
    enum presence presence = event_entrant(event, entrant)->presence;
    if (presence != LEFT) return presence != PRESENT;
    bool is_in_last_round = false;
    for (const struct fixture *it = event->fixtures; it < event->fixtures + event->fixture_count; it++) {
        if (!fixture_has(it, entrant)) continue;
        if (fixture_is_forfeit(it) && fixture_winner(it) != entrant) return true;
        is_in_last_round |= it->round == event->rounds;
    }
    return !is_in_last_round;
}

/* Adds either kind of row after the `count` that are there, with the places closed up. */
static int add_rows(struct standing *to, int count, const struct standing *rows, int total, bool dropped_out)
{
    for (int i = 0, last_place = 0; i < total; i++) {
        if (rows[i].has_dropped_out != dropped_out) continue;
        to[count] = rows[i];
        to[count].place = rows[i].place == last_place ? to[count - 1].place : count + 1;
        last_place = rows[i].place;
        count++;
    }
    return count;
}

struct standing *event_standings(const struct event *event)
{
    struct seeding seeding = event_seeding(event);
    if (event->format == FORMAT_KNOCKOUT) return matches_standings(event, seeding);
    struct crosstable table = event_crosstable(event, seeding);
    struct standing *rows = standings_compute(&table);
    struct standing *kept = arena_allocate(event->arena, (size_t)event->entrant_count, sizeof *kept);
    for (int i = 0; i < event->entrant_count; i++) {
        rows[i].player = seeding.entrant_at[rows[i].player];
        rows[i].has_dropped_out = has_dropped_out(event, rows[i].player);
    }
    int placed = add_rows(kept, 0, rows, event->entrant_count, false);
    add_rows(kept, placed, rows, event->entrant_count, true);
    free(rows);
    crosstable_free(&table);
    return kept;
}

int event_winners(const struct event *event, const struct standing *standings)
{
    int least_score = event->format == FORMAT_KNOCKOUT ? event->rounds * HALVES_PER_WIN : 1;
    int winners = 0;
    while (winners < event->entrant_count && standings[winners].place == 1 &&
           !standings[winners].has_dropped_out && standings[winners].score >= least_score)
        winners++;
    return winners;
}

int fixture_winner(const struct fixture *fixture)
{
    switch (fixture->result) {
    case FIXTURE_WHITE_WON:
    case FIXTURE_BLACK_FORFEITED:
    case FIXTURE_BYE: return fixture->white;
    case FIXTURE_BLACK_WON:
    case FIXTURE_WHITE_FORFEITED: return fixture->black;
    default: return NOBODY;
    }
}

bool fixture_is_forfeit(const struct fixture *fixture)
{
    return fixture->result == FIXTURE_BLACK_FORFEITED || fixture->result == FIXTURE_WHITE_FORFEITED ||
           fixture->result == FIXTURE_BOTH_FORFEITED;
}

enum fixture_result forfeit_result(bool white_came, bool black_came)
{
    return white_came   ? FIXTURE_BLACK_FORFEITED
           : black_came ? FIXTURE_WHITE_FORFEITED
                        : FIXTURE_BOTH_FORFEITED;
}
