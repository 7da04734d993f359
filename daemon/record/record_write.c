#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "common/moment.h"
#include "daemon/record/record.h"
#include "rules/army/army.h"
#include "rules/notation/notation.h"

static const char *seat_name(enum seat seat)
{
    return seat == SEAT_A ? "a" : "b";
}

struct signature_text record_write_header(struct buffer *out, const struct key_generation *keys,
                                          const struct record_header *header)
{
    static const char *const firsts[] = {[FIRST_A] = "a", [FIRST_B] = "b", [FIRST_BY_LOT] = "lot"};
    assert(out->length == 0);
    buffer_format(out, "chancellor record 1\nhost %s\ngame %" PRId64 "\nvariant %s\nrules %d\n",
                  keys->public_key_hex, header->game, header->variant->name, header->variant->edition);
    if (header->fen) {
        line_begin(out, "fen");
        line_add_text(out, header->fen, strlen(header->fen));
        line_end(out);
    }
    buffer_format(out, "first %s\n", firsts[header->first]);
    if (record_needs_chain(header)) line_write_hex(out, "commit", header->commitment.bytes, LINK_BYTES);
    return line_write_signature(out, keys);
}

void record_write_seat(struct buffer *out, enum seat seat, const char *person)
{
    line_begin(out, "seat");
    line_add_field(out, seat_name(seat));
    line_add_field(out, person);
    line_end(out);
}

void record_write_army(struct buffer *out, enum seat seat, const struct army *army)
{
    if (army_is_standard(army)) return;
    for (const char *line = army->text, *end; (end = strchr(line, '\n')); line = end + 1) {
        line_begin(out, "army");
        line_add_field(out, seat_name(seat));
        line_add_text(out, line, (size_t)(end - line));
        line_end(out);
    }
}

void record_write_note(struct buffer *out, const char *key, const char *text)
{
    if (!text || !*text) return;
    line_begin(out, "note");
    line_add_field(out, key);
    line_add_text(out, text, strlen(text));
    line_end(out);
}

void record_write_date(struct buffer *out, int64_t date)
{
    char text[32];
    time_t seconds = (time_t)(date / SECOND);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &(struct tm){0}));
    record_write_note(out, "date", text);
}

struct signature_text record_write_commit(struct buffer *out, const struct key_generation *keys, int64_t game,
                                          const struct link *commitment)
{
    line_write_hex(out, "commit", commitment->bytes, LINK_BYTES);
    struct buffer statement = {0};
    buffer_format(&statement, "chancellor commit 1\ngame %" PRId64 "\ncommit %s\n", game,
                  link_text(commitment).hex);
    struct signature_text signature = line_write_signature(&statement, keys);
    buffer_free(&statement);
    return signature;
}

void record_write_seed(struct buffer *out, const char *message)
{
    line_begin(out, "seed");
    line_add_field(out, message);
    line_end(out);
}

static void write_dice(struct buffer *out, const char *keyword, const struct roll *roll)
{
    line_begin(out, keyword);
    for (size_t i = 0; i < roll->count; i++)
        line_add_number(out, roll->faces[i]);
    line_add_hex(out, roll->link.bytes, LINK_BYTES);
    line_end(out);
}

void record_write_lot(struct buffer *out, const struct roll *lot)
{
    write_dice(out, "lot", lot);
}

void record_write_roll(struct buffer *out, const struct roll *roll)
{
    write_dice(out, "roll", roll);
}

static void end_with_steps(struct buffer *out, const struct step *steps, size_t count)
{
    assert(count > 0 && count <= RECORD_MOST_STEPS);
    for (size_t i = 0; i < count; i++)
        line_add_field(out, step_text(steps[i]).text);
    line_end(out);
}

void record_write_turn(struct buffer *out, const char *message, const struct step *steps, size_t count)
{
    line_begin(out, "turn");
    line_add_field(out, message ? message : "-");
    end_with_steps(out, steps, count);
}

void record_write_takeback(struct buffer *out, int turns)
{
    buffer_format(out, "takeback %d\n", turns);
}

void record_write_house(struct buffer *out, int player, bool spend, const struct step *changes, size_t count)
{
    line_begin(out, "house");
    line_add_number(out, player);
    line_add_field(out, spend ? "spend" : "keep");
    end_with_steps(out, changes, count);
}

void record_write_result(struct buffer *out, struct outcome outcome)
{
    buffer_format(out, "result %c %s\n", "-12"[outcome.winner], outcome_reason(outcome));
}

void record_write_closing(struct buffer *out, const struct key_generation *keys)
{
    line_write_signature(out, keys);
}
