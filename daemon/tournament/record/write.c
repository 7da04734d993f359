#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "daemon/tournament/record/kinds.h"
#include "daemon/tournament/record/record.h"

const char *const recorded_results[] = {[FIXTURE_WHITE_WON] = "1-0",       [FIXTURE_BLACK_WON] = "0-1",
                                        [FIXTURE_DRAWN] = "1/2-1/2",       [FIXTURE_BLACK_FORFEITED] = "+/-",
                                        [FIXTURE_WHITE_FORFEITED] = "-/+", [FIXTURE_BOTH_FORFEITED] = "-/-",
                                        [FIXTURE_VOID] = "void",           [FIXTURE_BYE] = NULL};
const char *const recorded_presences[] = {[LEFT] = "left", [STAYED_AWAY] = "absent", [REMOVED] = "removed"};
const char *const recorded_ends[] = {[STAGE_COMPLETE] = "complete",
                                     [STAGE_UNPAIRABLE] = "no-pairing",
                                     [STAGE_DESERTED] = "too-few",
                                     [STAGE_CANCELLED] = "cancelled"};

struct signature_text tournament_write_header(struct buffer *out, const struct key_generation *keys,
                                              const struct tournament_header *header)
{
    buffer_format(out, TOURNAMENT_RECORD_OPENING "%d\nhost %s\ntournament %" PRId64 "\n",
                  NEWEST_RECORD_VERSION, keys->public_key_hex, header->number);
    line_begin(out, "name");
    line_add_text(out, header->name, strlen(header->name));
    line_end(out);
    buffer_format(out, "system %s\nvariant %s\n", header->format->name, header->variant);
    for (int i = 0; i < header->options.count; i++) {
        line_begin(out, "option");
        line_add_field(out, header->options.items[i].key);
        line_add_field(out, header->options.items[i].value);
        line_end(out);
    }
    line_write_hex(out, "commit", header->commitment.bytes, LINK_BYTES);
    return line_write_signature(out, keys);
}

void tournament_write_entrant(struct buffer *out, const struct entrant *entrant)
{
    line_begin(out, "entrant");
    line_add_field(out, entrant->person);
    line_add_number(out, entrant->rating);
    if (entrant->team) line_add_field(out, entrant->team);
    line_end(out);
}

void tournament_write_start(struct buffer *out, const char *seed, const struct roll *lot, int rounds)
{
    record_write_seed(out, seed);
    record_write_lot(out, lot);
    buffer_format(out, "rounds %d\n", rounds);
}

void tournament_write_presence(struct buffer *out, const struct entrant *entrant)
{
    line_begin(out, entrant->presence == PRESENT ? "return" : "withdraw");
    line_add_field(out, entrant->person);
    if (entrant->presence != PRESENT) line_add_field(out, recorded_presences[entrant->presence]);
    line_end(out);
}

void tournament_write_round(struct buffer *out, int round)
{
    buffer_format(out, "round %d\n", round);
}

void tournament_write_replay(struct buffer *out, const struct fixture *drawn)
{
    buffer_format(out, "replay %d\n", drawn->number);
}

void tournament_write_pair(struct buffer *out, const struct tournament_state *state,
                           const struct fixture *fixture)
{
    line_begin(out, fixture->black == NOBODY ? "bye" : "pair");
    line_add_number(out, fixture->number);
    line_add_field(out, entrant_numbered(state, fixture->white)->person);
    if (fixture->black != NOBODY) line_add_field(out, entrant_numbered(state, fixture->black)->person);
    if (fixture->game != 0) line_add_number(out, fixture->game);
    line_end(out);
}

void tournament_write_result(struct buffer *out, const struct fixture *fixture)
{
    buffer_format(out, "result %d %s%s\n", fixture->number, recorded_results[fixture->result],
                  fixture->is_early ? " early" : "");
}

void tournament_write_correction(struct buffer *out, const struct fixture *fixture, const char *moderator)
{
    line_begin(out, "correct");
    line_add_number(out, fixture->number);
    line_add_field(out, recorded_results[fixture->result]);
    line_add_field(out, moderator);
    line_end(out);
}

void tournament_write_tie(struct buffer *out, const struct fixture *fixture, const char *message,
                          const struct roll *lot)
{
    line_begin(out, "tie");
    line_add_number(out, fixture->number);
    if (message) line_add_field(out, message);
    line_add_number(out, lot->faces[0]);
    line_add_hex(out, lot->link.bytes, LINK_BYTES);
    line_end(out);
}

struct signature_text tournament_write_commit(struct buffer *out, const struct key_generation *keys,
                                              int64_t tournament, const struct link *commitment)
{
    struct buffer statement = {0};
    buffer_format(&statement, "chancellor commit 1\ntournament %" PRId64 "\n", tournament);
    line_write_hex(&statement, "commit", commitment->bytes, LINK_BYTES);
    line_write_hex(out, "commit", commitment->bytes, LINK_BYTES);
    struct signature_text signature = line_write_signature(&statement, keys);
    buffer_free(&statement);
    return signature;
}

/* Adds to the line just written. `reason` may be NULL. */
static void append_reason(struct buffer *out, const char *reason)
{
    if (!reason || !*reason) return;
    buffer_truncate(out, out->length - 1);
    line_add_text(out, reason, strlen(reason));
    line_end(out);
}

void tournament_write_act(struct buffer *out, const struct act *act)
{
    size_t words = 0, numbers = 0;
    line_begin(out, act->kind);
    for (const char *field = act_kind_named(act->kind)->fields; *field; field++) {
        if (*field == 'n')
            line_add_number(out, act->numbers[numbers++]);
        else
            line_add_field(out, act->words[words++]);
    }
    if (act->by) {
        line_add_field(out, "by");
        line_add_field(out, act->by);
    }
    line_end(out);
    if (act->by) append_reason(out, act->reason);
}

void tournament_write_end(struct buffer *out, enum tournament_stage stage)
{
    buffer_format(out, "end %s\n", recorded_ends[stage]);
}

void tournament_write_without_reasons(struct buffer *out, const char *lines, const char *person)
{
    struct buffer author = {0};
    buffer_add_text(&author, " by ");
    line_escape(&author, person);
    buffer_add_char(&author, ' ');
    for (const char *line = lines, *end; (end = strchr(line, '\n')); line = end + 1) {
        char keyword[32];
        snprintf(keyword, sizeof keyword, "%.*s", (int)strcspn(line, " \n"), line);
        /* A later " by " is part of a reason. */
        const char *by = act_kind_named(keyword) ? memmem(line, (size_t)(end - line), " by ", 4) : NULL;
        bool is_theirs = by && strncmp(by, author.data, author.length) == 0;
        buffer_add(out, line, (size_t)((is_theirs ? by + author.length - 1 : end) - line));
        buffer_add_char(out, '\n');
    }
    buffer_free(&author);
}
