#include "daemon/chat/tournament/words.h"

#include <ctype.h>
#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/input/game_options.h"

const char *quarters_text(const struct contest *contest, int quarters)
{
    static const char *const fractions[] = {"", "¼", "½", "¾"};
    if (quarters > 0 && quarters < 4) return fractions[quarters];
    return arena_format(contest->event.arena, "%d%s", quarters / 4, fractions[quarters % 4]);
}

const char *halves_text(const struct contest *contest, int halves)
{
    return quarters_text(contest, 2 * halves);
}

const char *result_text(enum fixture_result result)
{
    static const char *const texts[] = {[FIXTURE_PENDING] = "–",
                                        [FIXTURE_WHITE_WON] = "1–0",
                                        [FIXTURE_BLACK_WON] = "0–1",
                                        [FIXTURE_DRAWN] = "½–½",
                                        [FIXTURE_BLACK_FORFEITED] = "+/−",
                                        [FIXTURE_WHITE_FORFEITED] = "−/+",
                                        [FIXTURE_BOTH_FORFEITED] = "−/−",
                                        [FIXTURE_VOID] = "void",
                                        [FIXTURE_BYE] = "bye"};
    return texts[result];
}

const char *system_words(enum tournament_format format)
{
    static const char *const words[] = {[FORMAT_SWISS] = "Swiss",
                                        [FORMAT_ROUND_ROBIN] = "round robin",
                                        [FORMAT_DOUBLE_ROUND_ROBIN] = "double round robin",
                                        [FORMAT_KNOCKOUT] = "knockout"};
    return words[format];
}

const char *round_words(const struct contest *contest, int round)
{
    static const char *const last_rounds[] = {"the final", "the semi-finals", "the quarter-finals"};
    size_t to_come = (size_t)(contest->event.rounds - round);
    if (contest->it.format == FORMAT_KNOCKOUT && to_come < COUNT_OF(last_rounds)) return last_rounds[to_come];
    return arena_format(contest->event.arena, "round %d of %d", round, contest->event.rounds);
}

const char *capitalised(const struct contest *contest, const char *text)
{
    char *copy = arena_string(contest->event.arena, text);
    *copy = (char)toupper((unsigned char)*copy);
    return copy;
}

const char *terms_words(const struct contest *contest)
{
    const struct tournament *it = &contest->it;
    return arena_format(contest->event.arena, "%s · %s · %s%s",
                        capitalised(contest, system_words(it->format)), contest->variant->title,
                        clock_words(it->control).text, it->is_rated ? " · rated" : "");
}

static void add_break(struct buffer *out, const struct contest *contest)
{
    const struct tournament *it = &contest->it;
    int64_t left = it->break_ends - host_clock(contest->host, network_of(contest->host, it->venue.channel));
    const char *next = round_words(contest, contest->event.rounds_paired + 1);
    if (it->stage == STAGE_BREAK && left >= SECOND)
        styled_add(out, "%s in %s", next, duration_short(left).text);
    else
        styled_add(out, "pairing %s", next);
}

static void add_play(struct buffer *out, const struct contest *contest)
{
    int pending = event_pending(&contest->event);
    if (!contest->it.plays_together)
        styled_add(out, "%s, ", round_words(contest, contest->event.rounds_paired));
    styled_add(out, "%d game%s to finish", pending, plural(pending));
}

void add_progress(struct buffer *out, const struct contest *contest)
{
    int played = contest->event.rounds_paired;
    switch (contest->it.stage) {
    case STAGE_OPEN:
        styled_add(out, contest->it.starts ? "open for entries until " : "open for entries");
        if (contest->it.starts) add_date(out, contest->it.starts);
        break;
    case STAGE_PAIRING:
    case STAGE_BREAK: add_break(out, contest); break;
    case STAGE_PLAYING: add_play(out, contest); break;
    case STAGE_COMPLETE: styled_add(out, "finished"); break;
    case STAGE_CANCELLED: styled_add(out, "cancelled"); break;
    default: styled_add(out, played ? "ended after round %d" : "called off", played);
    }
}

const char *file_stem(const struct contest *contest)
{
    struct buffer stem = {.arena = contest->event.arena};
    bool is_apart = false;
    for (const char *at = contest->it.name; *at; at++) {
        bool fits = isascii((unsigned char)*at) && isalnum((unsigned char)*at);
        if (fits)
            buffer_format(&stem, "%s%c", is_apart && stem.length ? "-" : "", tolower((unsigned char)*at));
        is_apart = !fits && *at != '\'';
    }
    return stem.length ? stem.data : arena_format(stem.arena, "tournament-%" PRId64, contest->it.number);
}

const struct person *player_numbered(const struct contest *contest, int entrant)
{
    struct person *person = arena_allocate(contest->event.arena, 1, sizeof *person);
    *person = entrant_person(event_entrant(&contest->event, entrant));
    return person;
}

void add_button(struct message_builder *builder, const struct contest *contest, enum action_style style,
                const char *label, const char *command)
{
    message_add_button(builder, style, label, "tournament %s =%" PRId64, command, contest->it.number);
}

void announce(const struct contest *contest, const struct message_builder *builder,
              const struct origin *origin)
{
    const struct venue *venue = &contest->it.venue;
    bool is_here = origin && same_text(origin->venue.channel, venue->channel) && !origin->venue.thread;
    if (origin && !is_here) send_answer(contest->host, builder, origin);
    send_to_venue(contest->host, builder, venue, is_here ? origin : NULL);
}
