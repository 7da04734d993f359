#include "daemon/record/replayer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "rules/notation/notation.h"

/* The game just before a turn that will be taken back. */
struct turn_mark {
    struct turn_mark *earlier;
    struct game_state state;
    size_t key_count;
    uint64_t keys[];
};

void replayer_begin(struct replayer *replayer, const struct record *record)
{
    struct game_setup setup = {
        .fen = record->header.fen,
        .armies = {record->armies[record_seat_of(record, 1)], record->armies[record_seat_of(record, 2)]},
        .edition = record->edition,
        .house_rules = true,
    };
    replayer->record = record;
    replayer->marks = NULL;
    enum setup_fault fault =
        game_start(&replayer->state, record->header.variant, &setup, &replayer->repetitions);
    assert(!fault && "record_read() has tried the FEN and parsed the armies");
    (void)fault;
}

static void mark_turn(struct replayer *replayer)
{
    size_t key_bytes = replayer->repetitions.count * sizeof(uint64_t);
    struct turn_mark *mark = allocate(1, sizeof *mark + key_bytes);
    mark->earlier = replayer->marks;
    mark->state = replayer->state;
    mark->key_count = replayer->repetitions.count;
    memcpy(mark->keys, replayer->repetitions.keys, key_bytes);
    replayer->marks = mark;
}

static void drop_mark(struct replayer *replayer)
{
    struct turn_mark *mark = replayer->marks;
    replayer->marks = mark->earlier;
    free(mark);
}

void replayer_end(struct replayer *replayer)
{
    while (replayer->marks)
        drop_mark(replayer);
}

static void take_back(struct replayer *replayer, int turns)
{
    for (; turns > 0 && replayer->marks; turns--) {
        const struct turn_mark *mark = replayer->marks;
        replayer->state = mark->state;
        replayer->repetitions.count = mark->key_count;
        memcpy(replayer->repetitions.keys, mark->keys, mark->key_count * sizeof(uint64_t));
        drop_mark(replayer);
    }
}

static bool apply_turn(struct replayer *replayer, const struct play *play, struct rule_events *events,
                       struct problem *problem)
{
    struct game_state *state = &replayer->state;
    if (game_needs(state) == NEEDS_ROLL)
        return problem_at_line(problem, play->line, "the rules ask for a roll here, not a turn");
    for (size_t i = 0; i < play->step_count; i++) {
        struct short_text step = step_text(play->steps[i]);
        if (i > 0 && !game_mid_turn(state))
            return problem_at_line(problem, play->line, "the turn was over before the step %s", step.text);
        if (!game_step(state, play->steps[i], &replayer->repetitions, events, NULL))
            return problem_at_line(problem, play->line, "the step %s is not legal here", step.text);
    }
    return !game_mid_turn(state) ||
           problem_at_line(problem, play->line, "the turn is not finished: the rules ask for more steps");
}

bool replayer_apply(struct replayer *replayer, const struct play *play, struct rule_events *events,
                    struct problem *problem)
{
    struct game_state *state = &replayer->state;
    if (game_needs(state) == NEEDS_NOTHING)
        return problem_at_line(problem, play->line, "play goes on, but the game has ended (%s)",
                               ending_name(game_result(state).reason));
    if (play->undone && play->spends_turn) mark_turn(replayer);

    switch (play->kind) {
    case PLAY_ROLL:
        return game_roll(state, play->roll.faces[0], play->roll.faces[1], &replayer->repetitions, events) ||
               problem_at_line(problem, play->line, "the rules ask for a turn here, not a roll");
    case PLAY_TURN: return apply_turn(replayer, play, events, problem);
    case PLAY_HOUSE:
        return game_house(state, play->steps, play->step_count, play->spends_turn, &replayer->repetitions,
                          events, NULL) ||
               problem_at_line(problem, play->line, "the rules do not allow this house ability");
    case PLAY_TAKEBACK: take_back(replayer, play->turns); break;
    }
    return true;
}

bool replayer_run(struct replayer *replayer, replay_visitor *visit, void *context, struct problem *problem)
{
    struct rule_events events;
    for (size_t i = 0; i < replayer->record->play_count; i++) {
        const struct play *play = &replayer->record->plays[i];
        struct game_state before = replayer->state;
        events.count = 0;
        if (!replayer_apply(replayer, play, &events, problem)) return false;
        if (!visit || play->undone || play->kind == PLAY_TAKEBACK) continue;
        int player = play->kind == PLAY_HOUSE ? play->player : game_player(&before);
        visit(&(struct replayed){play, player, &before, &replayer->state, &events}, context);
    }
    return true;
}
