#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/tournament/standings.h"
#include "daemon/tournament/trf/trf.h"

/* Unrated, and rated. */
static const char codes[][2] = {
    [ROUND_BLANK] = {'Z', 'Z'},        [ROUND_PENDING] = {' ', ' '},     [ROUND_WIN] = {'W', '1'},
    [ROUND_DRAW] = {'D', '='},         [ROUND_LOSS] = {'L', '0'},        [ROUND_FORFEIT_WIN] = {'+', '+'},
    [ROUND_FORFEIT_LOSS] = {'-', '-'}, [ROUND_PAIRING_BYE] = {'U', 'U'}, [ROUND_FULL_BYE] = {'F', 'F'},
    [ROUND_HALF_BYE] = {'H', 'H'},     [ROUND_ZERO_BYE] = {'Z', 'Z'}};

/* One line's worth of text, cut or padded to `width` characters. */
static void add_padded(struct buffer *out, const char *text, size_t width, bool pad)
{
    size_t start = out->length;
    if (text != NULL) utf8_add_clean(out, text, utf8_prefix(text, width));
    for (size_t i = start; i < out->length; i++)
        if (out->data[i] == '\n' || out->data[i] == '\t') out->data[i] = ' ';
    size_t used = utf8_count(out->data + start, out->length - start);
    if (pad) buffer_format(out, "%*s", (int)(width - used), "");
}

static void add_headers(const struct crosstable *table, struct buffer *out)
{
    static const char *const descriptions[] = {[SYSTEM_SWISS] = "Individual: Swiss-System",
                                               [SYSTEM_ROUND_ROBIN] = "Individual: Round-Robin",
                                               [SYSTEM_KNOCKOUT] = "Individual: Knockout",
                                               [SYSTEM_TEAMS] = "Team: Round-Robin"};
    buffer_add_text(out, "012 ");
    add_padded(out, table->name, TRF_POINTS, false);
    buffer_format(out, "\r\n062 %d\r\n092 %s\r\n142 %d\r\n", table->player_count, descriptions[table->system],
                  table->planned_rounds);
    if (table->system != SYSTEM_SWISS) return;
    if (table->initial_colour != SEAT_NONE)
        buffer_format(out, "152 %c\r\n", table->initial_colour == SEAT_WHITE ? 'W' : 'B');
    buffer_add_text(out, "192 FIDE_DUTCH_2025\r\n");
}

static void add_scoring(const struct crosstable *table, struct buffer *out)
{
    const int *halves = table->points.halves;
    buffer_format(out, "162  W%4.1f    D%4.1f    L%4.1f    P%4.1f\r\n212 ", halves[ROUND_WIN] / 2.0,
                  halves[ROUND_DRAW] / 2.0, halves[ROUND_LOSS] / 2.0, halves[ROUND_PAIRING_BYE] / 2.0);
    struct tie_breaks list = crosstable_tie_breaks(table);
    tie_breaks_write(&list, out);
    buffer_add_text(out, "\r\n");
}

static void add_entry(struct round_entry entry, bool rated, struct buffer *out)
{
    static const char colours[] = {[SEAT_NONE] = '-', [SEAT_WHITE] = 'w', [SEAT_BLACK] = 'b'};
    buffer_format(out, entry.opponent == NOBODY ? "  %04d %c %c" : "  %4d %c %c", entry.opponent,
                  colours[entry.colour], codes[entry.result][rated]);
}

static void add_player(const struct crosstable *table, int player, int place, bool rated, struct buffer *out)
{
    const struct crosstable_player *row = &table->players[player];
    buffer_format(out, "001 %4d      ", player);
    add_padded(out, row->name, TRF_NAME_WIDTH, true);
    bool has_rating = row->rating > 0 && row->rating <= 9999;
    buffer_format(out, " %4.0d%27s%5.1f %4d", has_rating ? row->rating : 0, "",
                  crosstable_score(table, player, table->rounds) / 2.0, place);
    bool has_coming_bye = crosstable_entry(table, player, table->rounds + 1).result != ROUND_BLANK;
    for (int round = 1; round <= table->rounds + has_coming_bye; round++)
        add_entry(crosstable_entry(table, player, round), rated, out);
    buffer_add_text(out, "\r\n");
}

/* A bye in the next round is in the player's own line. */
static void add_later_byes(const struct crosstable *table, int player, struct buffer *out)
{
    for (int round = table->rounds + 2; round <= table->players[player].entry_count; round++) {
        enum round_result result = crosstable_entry(table, player, round).result;
        if (result != ROUND_BLANK) buffer_format(out, "240 %c %03d %4d\r\n", codes[result][0], round, player);
    }
}

/* A line for each run of players who get the same. */
static void add_acceleration(const struct crosstable *table, int round, struct buffer *out)
{
    for (int first = 1, last = 1; first <= table->player_count; first = ++last) {
        int halves = crosstable_acceleration(table, first, round);
        while (last < table->player_count && crosstable_acceleration(table, last + 1, round) == halves)
            last++;
        if (halves > 0)
            buffer_format(out, "250      %4.1f %03d %03d %4d %4d\r\n", halves / 2.0, round, round, first,
                          last);
    }
}

static void add_pairing_lines(const struct crosstable *table, struct buffer *out)
{
    for (int player = 1; player <= table->player_count; player++)
        add_later_byes(table, player, out);
    for (int round = 1; round <= table->planned_rounds; round++)
        add_acceleration(table, round, out);
    for (int i = 0; i < table->forbidden_count; i++) {
        struct forbidden_pair pair = table->forbidden[i];
        int last = pair.last_round < table->planned_rounds ? pair.last_round : table->planned_rounds;
        int first = pair.first_round > 1 ? pair.first_round : 1;
        if (first <= last) buffer_format(out, "260 %03d %03d %4d %4d\r\n", first, last, pair.a, pair.b);
    }
}

/* A line for each team: its name, and its players in board order. */
static void add_teams(const struct crosstable *table, struct buffer *out)
{
    enum { TEAM_NAME_WIDTH = 32 };
    for (int first = 1; first <= table->player_count; first++) {
        const char *team = table->players[first].team;
        int earliest = 1;
        while (!same_text(table->players[earliest].team, team))
            earliest++;
        if (earliest < first) continue;
        buffer_add_text(out, "013 ");
        add_padded(out, team, TEAM_NAME_WIDTH, true);
        for (int player = first; player <= table->player_count; player++)
            if (same_text(table->players[player].team, team))
                buffer_format(out, player == first ? "%4d" : " %4d", player);
        buffer_add_text(out, "\r\n");
    }
}

void trf_write(const struct crosstable *table, const int *places, bool rated, struct buffer *out)
{
    add_headers(table, out);
    if (table->system == SYSTEM_SWISS || table->system == SYSTEM_ROUND_ROBIN) add_scoring(table, out);
    for (int player = 1; player <= table->player_count; player++)
        add_player(table, player, places[player], rated, out);
    if (table->system == SYSTEM_TEAMS) add_teams(table, out);
    add_pairing_lines(table, out);
}
