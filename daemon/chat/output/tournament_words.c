#include "daemon/chat/output/tournament_words.h"

#include <ctype.h>
#include <inttypes.h>

#include "common/moment.h"
#include "daemon/host/tournaments/holds.h"
#include "daemon/host/tournaments/timed.h"
#include "daemon/render/drawing.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/clock_words.h"
#include "daemon/tournament/formats/formats.h"
#include "daemon/tournament/match.h"

const char *round_name(const struct loaded_tournament *tournament, int round)
{
    static const char *const last_rounds[] = {TEMPLATE("the final"), TEMPLATE("the semi-finals"),
                                              TEMPLATE("the quarter-finals")};
    const struct tournament_state *state = &tournament->state;
    size_t to_come = (size_t)(state->rounds - round);
    if (is_lone_match(state->format)) return unworded(state->arena, WORDS("the match"));
    if (state->format->elimination && to_come < COUNT_OF(last_rounds))
        return unworded(state->arena, WORDS_FROM(last_rounds[to_come]));
    return unworded(state->arena, WORDS("round {number} of {rounds}", NUMBER("number", round),
                                        NUMBER("rounds", state->rounds)));
}

const char *quarters_text(struct arena *arena, int quarters)
{
    static const char *const fractions[] = {"", "¼", "½", "¾"};
    if (quarters > 0 && quarters < 4) return fractions[quarters];
    return arena_format(arena, "%d%s", quarters / 4, fractions[quarters % 4]);
}

const char *halves_text(struct arena *arena, int halves)
{
    return quarters_text(arena, 2 * halves);
}

const char *result_label(struct arena *arena, enum fixture_result result)
{
    static const char *const scores[] = {
        [FIXTURE_PENDING] = "–",         [FIXTURE_WHITE_WON] = "1–0",       [FIXTURE_BLACK_WON] = "0–1",
        [FIXTURE_DRAWN] = "½–½",         [FIXTURE_BLACK_FORFEITED] = "+/−", [FIXTURE_WHITE_FORFEITED] = "−/+",
        [FIXTURE_BOTH_FORFEITED] = "−/−"};
    return result < COUNT_OF(scores) ? scores[result] : unworded(arena, WORDS_IN("result", "void"));
}

void add_term(struct buffer *out, const struct sentence *term)
{
    buffer_add_text(out, " · ");
    sentence_add(out, term);
}

const char *terms_label(const struct loaded_tournament *tournament)
{
    struct buffer label = {.arena = tournament->state.arena};
    sentence_add(&label, WORDS("{Format} · {game} · {clock}", FORMAT_OF(tournament->state.format),
                               STYLED("game", variant_title(tournament->variant)),
                               STYLED("clock", time_control_words(host_arena(tournament->host),
                                                                  tournament->row.control))));
    if (tournament->row.is_rated) add_term(&label, WORDS_IN("tournament", "rated"));
    return label.data;
}

static const char *break_label(const struct loaded_tournament *tournament)
{
    struct host *host = tournament->host;
    const struct tournament_row *row = &tournament->row;
    int64_t left = row->break_ends - host_clock(host, network_of(host, row->venue.channel));
    int next = tournament->state.rounds_paired + 1;
    return unworded(host_arena(host),
                    row->stage == STAGE_BREAK && left >= SECOND
                        ? WORDS("{round} in {time}", ROUND_OF(tournament, next), SHORT_DURATION("time", left))
                        : WORDS("pairing {round}", ROUND_OF(tournament, next)));
}

static const char *play_label(const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    int pending = fixtures_pending(state);
    if (state->format->is_timed)
        return unworded(state->arena,
                        PLURAL("{time} left, {count} game in play", "{time} left, {count} games in play",
                               pending, SHORT_DURATION("time", timed_time_left(tournament))));
    if (tournament->row.plays_together)
        return unworded(state->arena, PLURAL("{count} game to finish", "{count} games to finish", pending));
    return unworded(state->arena,
                    PLURAL("{round}, {count} game to finish", "{round}, {count} games to finish", pending,
                           ROUND_OF(tournament, state->rounds_paired)));
}

const char *progress_label(const struct loaded_tournament *tournament)
{
    struct arena *arena = tournament->state.arena;
    int played = tournament->state.rounds_paired;
    int64_t starts = tournament->row.starts;
    if (!stage_is_over(tournament->row.stage) && tournament_holds_games(tournament))
        return unworded(arena,
                        tournament_is_paused(&tournament->state)
                            ? WORDS_IN("tournament", "paused")
                            : WORDS("{round}, with its pairings under review", ROUND_OF(tournament, played)));
    switch (tournament->row.stage) {
    case STAGE_OPEN:
        return unworded(arena, starts ? WORDS("open for entries until {date}", DATE("date", starts))
                                      : WORDS("open for entries"));
    case STAGE_PAIRING:
    case STAGE_BREAK: return break_label(tournament);
    case STAGE_PLAYING: return play_label(tournament);
    case STAGE_COMPLETE: return unworded(arena, WORDS_IN("tournament", "finished"));
    case STAGE_CANCELLED: return unworded(arena, WORDS_IN("tournament", "cancelled"));
    default:
        return unworded(arena, played ? WORDS("ended after round {number}", NUMBER("number", played))
                                      : WORDS_IN("tournament", "called off"));
    }
}

void list_formats(struct buffer *list, bool (*passes)(const struct tournament_format *format))
{
    for (const struct tournament_format *const *format = tournament_formats; *format; format++)
        if (passes(*format) && (*format)->doubled != *format) list_add(list, WORDS_FROM((*format)->title));
}

const char *file_stem(const struct loaded_tournament *tournament)
{
    struct buffer stem = {.arena = tournament->state.arena};
    bool is_apart = false;
    for (const char *at = tournament->row.name; *at; at++) {
        bool fits = isascii((unsigned char)*at) && isalnum((unsigned char)*at);
        if (fits)
            buffer_format(&stem, "%s%c", is_apart && stem.length ? "-" : "", tolower((unsigned char)*at));
        is_apart = !fits && *at != '\'';
    }
    return stem.length ? stem.data : arena_format(stem.arena, "tournament-%" PRId64, tournament->row.number);
}

const struct person *player_numbered(const struct loaded_tournament *tournament, int entrant)
{
    struct person person = entrant_person(entrant_numbered(&tournament->state, entrant));
    return arena_bytes(tournament->state.arena, &person, sizeof person);
}

void add_written_table(struct message_builder *builder, const struct loaded_tournament *tournament,
                       const struct drawn_table *table)
{
    struct buffer drawing = {.arena = tournament->state.arena}, lines = {.arena = tournament->state.arena};
    drawing_add_table(&drawing, table, THEME_WOOD);
    const struct language *language = language_of(tournament->host, tournament->row.venue.channel);
    if (drawing_to_lines(buffer_bytes(&drawing), language, TEXT_UNICODE, &lines))
        styled_add_block(&builder->text, lines.data);
}

void add_tournament_button(struct message_builder *builder, const struct loaded_tournament *tournament,
                           enum action_style style, const struct sentence *label, const char *command)
{
    message_add_button(builder, style, label, "tournament %s =%" PRId64, command, tournament->row.number);
}
