#include "daemon/record/verifier.h"

#include <limits.h>
#include <string.h>

#include "common/seat_ids.h"
#include "common/strings.h"
#include "common/styled.h"
#include "daemon/record/replayer.h"
#include "rules/mate_search.h"

enum { HOST_LINE = 2 };

bool verify_host(const struct signature *header, const uint8_t host_key[PUBLIC_KEY_BYTES], const uint8_t *key,
                 struct problem *problem)
{
    if (key && memcmp(key, host_key, PUBLIC_KEY_BYTES) != 0)
        return problem_at_line(problem, HOST_LINE, "this is another host's key, not the one that you gave");
    return signature_is_good(header, host_key) ||
           problem_at_line(problem, header->line, "the header's signature does not match the header");
}

bool verify_roll(const struct roll *roll, unsigned line, const char *spelled_message, struct link *previous,
                 struct problem *problem)
{
    if (!link_follows(&roll->link, previous))
        return problem_at_line(problem, line, "this link does not hash to the link before it");
    *previous = roll->link;

    struct roll fair = roll_of(&roll->link, spelled_message, roll->count);
    if (memcmp(fair.faces, roll->faces, roll->count) == 0) return true;
    if (roll->count == 1)
        return problem_at_line(problem, line, "the face is %d, but the link and the last message give %d",
                               roll->faces[0], fair.faces[0]);
    return problem_at_line(problem, line, "the faces are %d %d, but the link and the last message give %d %d",
                           roll->faces[0], roll->faces[1], fair.faces[0], fair.faces[1]);
}

static unsigned count_lines(struct bytes text)
{
    unsigned lines = 0;
    for (size_t i = 0; i < text.length; i++)
        lines += text.data[i] == '\n';
    return lines;
}

bool verify_closing(const struct signature *closing, struct bytes text,
                    const uint8_t host_key[PUBLIC_KEY_BYTES], struct problem *problem)
{
    if (closing->line == 0)
        return problem_at_line(problem, count_lines(text) + 1,
                               "the closing signature is missing: the file has been cut short");
    return signature_is_good(closing, host_key) ||
           problem_at_line(problem, closing->line,
                           "the closing signature does not match: the file was changed after it was signed");
}

static bool computer_is_to_act(const struct replayer *replayer)
{
    const struct record *record = replayer->record;
    return is_computer_id(record->people[record_seat_of(record, game_player(&replayer->state))]);
}

/* Otherwise a host could leave out a person's message, or invent one for its computer, to change a roll. */
static bool check_sender(const struct replayer *replayer, const struct play *turn, struct problem *problem)
{
    if (game_needs(&replayer->state) != NEEDS_STEP) return true;
    bool is_computer = computer_is_to_act(replayer);
    if (is_computer && turn->message)
        return problem_at_line(problem, turn->line, "this is the computer's turn, which has no message");
    if (!is_computer && !turn->message)
        return problem_at_line(problem, turn->line, "this is a person's turn, so it needs a message");
    return true;
}

/* How far the dice have been checked. */
struct chain_position {
    struct link link;   /* which the next one must hash to */
    size_t commitments; /* how many of the fresh ones have been passed */
};

/* Passes the fresh commitments before `line`. Each needs a person's message between it and the next roll:
 * otherwise the host could try chains until one gave the roll that it wanted. */
static bool pass_commitments(const struct replayer *replayer, unsigned line, struct chain_position *chain,
                             struct problem *problem)
{
    const struct record *record = replayer->record;
    for (; chain->commitments < record->commitment_count; chain->commitments++) {
        const struct fresh_commitment *fresh = &record->commitments[chain->commitments];
        if (fresh->line > line) break;
        bool awaits_seed = !record->seed || fresh->line < record->seed_line;
        if (!awaits_seed && (game_needs(&replayer->state) != NEEDS_STEP || computer_is_to_act(replayer)))
            return problem_at_line(
                problem, fresh->line,
                "a fresh commitment may stand only where a person's turn or the seed is awaited");
        chain->link = fresh->link;
    }
    return true;
}

static bool check_dice_and_play(struct replayer *replayer, struct problem *problem)
{
    const struct record *record = replayer->record;
    const char *message = record->seed;
    struct chain_position chain = {.link = record->header.commitment};
    if (record->lot_line > 0 && !(pass_commitments(replayer, record->lot_line, &chain, problem) &&
                                  verify_roll(&record->lot, record->lot_line, message, &chain.link, problem)))
        return false;
    for (size_t i = 0; i < record->play_count; i++) {
        const struct play *play = &record->plays[i];
        if (!pass_commitments(replayer, play->line, &chain, problem)) return false;
        if (play->kind == PLAY_TURN && !check_sender(replayer, play, problem)) return false;
        if (!replayer_apply(replayer, play, NULL, problem)) return false;
        if (play->kind == PLAY_ROLL && !verify_roll(&play->roll, play->line, message, &chain.link, problem))
            return false;
        if (play->message) message = play->message;
    }
    return pass_commitments(replayer, UINT_MAX, &chain, problem);
}

static bool check_rules_result(const struct record *record, struct game_result given, struct problem *problem)
{
    struct outcome stated = record->outcome;
    if (stated.ending == given.reason && stated.winner == given.winner) return true;
    unsigned line = record->result_line > 0 ? record->result_line : record->closing_signature.line;
    return problem_at_line(problem, line, "the rules give \"result %c %s\", which is not stated",
                           "-12"[given.winner], ending_name(given.reason));
}

/* What is wrong with the result of a game that its rules did not end, or NULL. */
static const char *closing_fault(struct outcome outcome, const struct game_state *state)
{
    bool is_draw = outcome.closing == CLOSED_AGREEMENT || outcome.closing == CLOSED_CLAIM ||
                   outcome.closing == CLOSED_DEAD_POSITION;
    if (outcome.closing == CLOSED_BY_RULES) return "the rules have not ended this game";
    if (is_draw && !state->variant->allows_draws) return "this game has no draws";
    if ((is_draw || outcome.closing == CLOSED_ABORTED) && outcome.winner != 0) return "it can have no winner";
    if (outcome.closing == CLOSED_RESIGNATION && outcome.winner == 0) return "it needs a winner";
    if (outcome.closing == CLOSED_CLAIM && game_draw_claim(state) == ENDING_NONE)
        return "there is no third repetition here, nor 100 quiet turns";
    if (outcome.closing == CLOSED_DEAD_POSITION && !game_proves_dead(state))
        return "the search does not show that neither side can win";
    return NULL;
}

/* A set position may be over before anyone moves. Such a game can still be called off. */
static bool has_begun(const struct record *record)
{
    if (record->play_count > 0) return true;
    enum closing closing = record->outcome.closing;
    return record_is_seated(record) && record->result_line > 0 && closing != CLOSED_ABORTED &&
           closing != CLOSED_FORFEIT;
}

static bool check_end(const struct replayer *replayer, struct problem *problem)
{
    const struct record *record = replayer->record;
    const struct game_state *state = &replayer->state;
    if (game_needs(state) == NEEDS_NOTHING && has_begun(record))
        return check_rules_result(record, game_result(state), problem);
    /* A claim that is made with a turn comes before the next roll. */
    if (game_needs(state) == NEEDS_ROLL && record->play_count > 0 && record->outcome.closing != CLOSED_CLAIM)
        return problem_at_line(problem, record->plays[record->play_count - 1].line + 1,
                               "the rules ask for a roll here, and there is none");
    const char *fault = record->result_line > 0 ? closing_fault(record->outcome, state) : NULL;
    return !fault || problem_at_line(problem, record->result_line, "the result \"%s\" is false: %s",
                                     outcome_reason(record->outcome), fault);
}

/* In a record that could not be read to its end, a fault may still come before the line that stopped it. */
static bool check_body(const struct record *record, struct problem *problem)
{
    bool has_end = record->result_line > 0 || record->closing_signature.line > 0;
    if (!record->seed && record->play_count == 0 && !has_end) return true;

    struct replayer replayer;
    replayer_begin(&replayer, record);
    bool good = check_dice_and_play(&replayer, problem) && (!has_end || check_end(&replayer, problem));
    replayer_end(&replayer);
    return good;
}

/* A fault under a good signature is the host's doing. Under a bad one it could be anyone's. */
static bool say_whose_fault(const struct record *record, struct problem *problem)
{
    if (record->closing_signature.line == 0) return false;
    if (signature_is_good(&record->closing_signature, record->host_key))
        return problem_set(problem, "%s. The host signed the record as it stands", problem->text);
    return problem_set(problem,
                       "%s. The closing signature fails too: the file was changed after it was signed",
                       problem->text);
}

static bool check_record(const struct record *record, const uint8_t *key, struct problem *problem)
{
    return verify_host(&record->header_signature, record->host_key, key, problem) &&
           (check_body(record, problem) || say_whose_fault(record, problem));
}

bool record_verify(struct bytes text, const uint8_t *key, struct record *record, struct problem *problem,
                   struct army_error *army_error)
{
    bool is_whole = record_read(text, record, problem);
    bool is_good_so_far = record->header_signature.line > 0 && check_record(record, key, problem);
    bool good = is_good_so_far && is_whole &&
                verify_closing(&record->closing_signature, text, record->host_key, problem);
    if (army_error) *army_error = is_good_so_far ? record->army_error : (struct army_error){0};
    return good;
}
