/* Checking a record, and reading a game's record for the board. */
#include "common/files.h"
#include "common/strings.h"
#include "daemon/dice/faces.h"
#include "daemon/record/record.h"
#include "daemon/text/record_check.h"
#include "daemon/web/page/wasm/call.h"
#include "rules/army/army.h"
#include "rules/notation/notation.h"

/* A tournament is paired again as it is read, so the line that is being read measures the work. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
bool __real_line_next(struct line_reader *in);
bool __wrap_line_next(struct line_reader *in);

bool __wrap_line_next(struct line_reader *in)
{
    call_progress(in->number);
    return __real_line_next(in);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

PAGE_CALL(record_limit)
{
    put_number(call, "bytes", LINES_MOST_BYTES);
}

/* (the file's name, its bytes): its text, or why it has none. */
PAGE_CALL(decode_record)
{
    const char *name = take_text(call);
    struct buffer text = {.arena = &call->arena};
    struct problem problem;
    bool is_text = file_decode_text(name, take_bytes(call), LINES_MOST_BYTES, &text, &problem);
    if (is_text) lines_mend_ending(&text);
    put_text(call, "text", is_text ? buffer_text(&text) : NULL);
    put_text(call, "problem", is_text ? NULL : problem.text);
}

/* (text) */
PAGE_CALL(is_key)
{
    uint8_t key[PUBLIC_KEY_BYTES];
    put_flag(call, "isKey", read_host_key(take_text(call), key));
}

/* (text, the host's key or nothing) */
PAGE_CALL(check_record)
{
    struct bytes text = take_bytes(call);
    const char *given = take_text(call);
    uint8_t key[PUBLIC_KEY_BYTES];
    if (*given && !read_host_key(given, key)) {
        put_error(call, "that is not a key");
        return;
    }
    struct buffer report = {.arena = &call->arena};
    put_flag(call, "isGood", check_any_record(text, *given ? key : NULL, &report));
    put_text(call, "report", buffer_text(&report));
}

static void put_events(struct call *call, const struct play *play)
{
    struct buffer event = {.arena = &call->arena};
    if (play->undone || play->kind == PLAY_TAKEBACK) return;
    if (play->kind == PLAY_TURN) {
        for (size_t i = 0; i < play->step_count; i++)
            put_text(call, NULL, step_text(play->steps[i]).text);
        return;
    }
    if (play->kind == PLAY_ROLL) {
        buffer_add_text(&event, "roll");
        for (size_t i = 0; i < play->roll.count; i++)
            buffer_format(&event, " %d", play->roll.faces[i]);
    } else {
        buffer_add_text(&event, play->spends_turn ? "house spend" : "house keep");
        for (size_t i = 0; i < play->step_count; i++)
            buffer_format(&event, " %s", step_text(play->steps[i]).text);
    }
    put_text(call, NULL, event.data);
}

static void put_game(struct call *call, const struct record *record)
{
    open_object(call, "game");
    put_text(call, "variant", record->header.variant->name);
    put_number(call, "edition", record->edition);
    put_flag(call, "houseRules", true);
    if (record->header.fen) put_text(call, "fen", record->header.fen);
    open_list(call, "armies");
    for (int player = 1; player <= 2; player++) {
        const struct army *army = record->armies[record_seat_of(record, player)];
        put_text(call, NULL, army ? army->text : "");
    }
    close_list(call);
    open_list(call, "events");
    for (size_t i = 0; i < record->play_count; i++)
        put_events(call, &record->plays[i]);
    close_list(call);
    close_object(call);
}

static void put_record(struct call *call, const struct record *record)
{
    put_number(call, "number", record->header.game);
    put_game(call, record);
    open_list(call, "people");
    for (int player = 1; player <= 2; player++)
        put_text(call, NULL, record->people[record_seat_of(record, player)]);
    close_list(call);
    open_list(call, "notes");
    for (size_t i = 0; i < record->note_count; i++) {
        open_list(call, NULL);
        put_text(call, NULL, record->notes[i].key);
        put_text(call, NULL, record->notes[i].text);
        close_list(call);
    }
    close_list(call);
    if (record->result_line == 0) return;
    open_object(call, "outcome");
    put_number(call, "winner", record->outcome.winner);
    put_text(call, "reason", outcome_reason(record->outcome));
    close_object(call);
}

/* (text): checks no signature, roll or step. */
PAGE_CALL(read_record)
{
    struct record record;
    struct problem problem;
    if (record_read(take_bytes(call), &record, &problem))
        put_record(call, &record);
    else
        put_error(call, problem.text);
    record_free(&record);
}

static void put_roll(struct call *call, const struct roll *roll, unsigned line, const char *message,
                     size_t after)
{
    uint8_t digest[ROLL_DIGEST_BYTES];
    roll_digest(&roll->link, message, digest);
    struct link before = link_before(&roll->link);
    open_object(call, NULL);
    put_number(call, "line", line);
    put_number(call, "after", (int64_t)after);
    put_text(call, "link", link_text(&roll->link).hex);
    put_text(call, "linkBefore", link_text(&before).hex);
    put_text(call, "message", message);
    struct buffer hex = {.arena = &call->arena};
    for (size_t i = 0; i < sizeof digest; i++)
        buffer_format(&hex, "%02x", digest[i]);
    put_text(call, "digest", hex.data);
    open_list(call, "bytes");
    for (size_t i = 0, read = 0; i < sizeof digest && read < roll->count; i++) {
        open_object(call, NULL);
        put_number(call, "value", digest[i]);
        put_number(call, "face", digest[i] < FIRST_BIASED_BYTE ? roll->faces[read++] : 0);
        close_object(call);
    }
    close_list(call);
    close_object(call);
}

/* (text): the arithmetic of the lot and of each roll, as far as the text can be read as a game's record. */
PAGE_CALL(rolls)
{
    struct record record;
    struct problem problem;
    record_read(take_bytes(call), &record, &problem);
    const char *message = record.seed;
    size_t events = 0;
    open_list(call, "rolls");
    if (message && record.lot_line > 0) put_roll(call, &record.lot, record.lot_line, message, 0);
    for (size_t i = 0; message && i < record.play_count; i++) {
        const struct play *play = &record.plays[i];
        if (!play->undone && play->kind != PLAY_TAKEBACK)
            events += play->kind == PLAY_TURN ? play->step_count : 1;
        if (play->kind == PLAY_ROLL) put_roll(call, &play->roll, play->line, message, events);
        if (play->message) message = play->message;
    }
    close_list(call);
    record_free(&record);
}
