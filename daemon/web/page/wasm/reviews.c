/* The review of a game, and of one turn that is tried in place of what was played. */
#include <stdlib.h>
#include <string.h>

#include "daemon/review/summary.h"
#include "daemon/text/narration/review_words.h"
#include "daemon/web/page/wasm/timeline.h"

/* A turn's moments: before its roll, before its first step, and at its end. */
struct turn_moments {
    size_t begin, rolled, end;
};

/* House abilities are passed over. Returns how many turns there are. */
static size_t find_turns(const struct timeline *timeline, struct turn_moments *turns)
{
    const struct moment *moments = timeline->moments;
    size_t count = 0;
    for (size_t at = 0; at < timeline->last;) {
        if (moments[at + 1].kind == MOMENT_HOUSE) {
            at++;
            continue;
        }
        struct turn_moments turn = {.begin = at};
        turn.rolled = at += moments[at + 1].kind == MOMENT_ROLL;
        while (at < timeline->last && moments[at + 1].kind == MOMENT_STEP &&
               moments[at].state.turns == moments[turn.begin].state.turns)
            at++;
        turn.end = at;
        turns[count++] = turn;
    }
    return count;
}

static void review_moments(const struct timeline *timeline, struct turn_moments turn, int effort,
                           struct turn_review *review)
{
    const struct moment *moments = timeline->moments;
    struct repetitions repetitions;
    moment_repetitions(&moments[turn.begin], &repetitions);
    struct step steps[COMPUTER_MOST_STEPS];
    struct played_turn played = {&moments[turn.begin].state, &repetitions, .steps = steps};
    if (turn.rolled > turn.begin) memcpy(played.dice, moments[turn.rolled].faces, sizeof played.dice);
    for (size_t at = turn.rolled + 1; at <= turn.end && played.step_count < COUNT_OF(steps); at++)
        steps[played.step_count++] = moments[at].step;
    review_turn(&played, effort, NULL, review);
    review->move =
        timeline->first_move_number + (played.before->turns + (game_player(&moments[0].state) == 2)) / 2;
}

static void put_turn_text(struct call *call, const char *key, const struct turn_review *review,
                          const struct chosen_turn *turn)
{
    struct buffer words = {.arena = &call->arena};
    if (turn->count > 0) narrate_steps(&words, &review->position, turn->steps, turn->count);
    put_words(call, key, buffer_text(&words));
}

static void put_review(struct call *call, struct turn_moments turn, const struct turn_review *review)
{
    int error = chance_points(review->error);
    put_number(call, "begin", (int64_t)turn.begin);
    put_number(call, "rolled", (int64_t)turn.rolled);
    put_number(call, "end", (int64_t)turn.end);
    put_number(call, "move", review->move);
    put_number(call, "player", review->player);
    put_number(call, "luck", chance_points(review->luck));
    put_number(call, "chance", chance_points(review->chance));
    put_number(call, "bestChance", chance_points(review->chance + review->error));
    put_text(call, "fault", error >= BLUNDER_POINTS ? "blunder" : error >= MISTAKE_POINTS ? "mistake" : NULL);
    put_turn_text(call, "played", review, &review->played);
    put_turn_text(call, "best", review, &review->best);
    open_list(call, "bestSteps");
    for (size_t i = 0; i < review->best.count; i++)
        put_text(call, NULL, step_text(review->best.steps[i]).text);
    close_list(call);
}

/* (game, player 1's name, player 2's). Its progress is in events. */
PAGE_CALL(review)
{
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    struct players players = {0};
    for (int i = 0; i < 2; i++)
        players.people[i].name = take_text(call);
    struct turn_moments *turns = arena_allocate(&call->arena, timeline.last + 1, sizeof *turns);
    size_t count = find_turns(&timeline, turns);
    struct turn_review *reviews = arena_allocate(&call->arena, count + 1, sizeof *reviews);
    put_number(call, "effort", review_effort(count));
    open_list(call, "turns");
    for (size_t i = 0; i < count; i++) {
        review_moments(&timeline, turns[i], review_effort(count), &reviews[i]);
        call_progress((unsigned)turns[i].end);
        open_object(call, NULL);
        put_review(call, turns[i], &reviews[i]);
        close_object(call);
    }
    close_list(call);
    struct buffer summary = {.arena = &call->arena};
    narrate_review(&summary, &players, reviews, count);
    put_spans(call, "summary", buffer_text(&summary));
}

/* (game, effort) */
PAGE_CALL(review_last_turn)
{
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    struct turn_moments *turns = arena_allocate(&call->arena, timeline.last + 1, sizeof *turns);
    size_t count = find_turns(&timeline, turns);
    if (count == 0) {
        put_error(call, "no turn has been played");
        return;
    }
    struct turn_review review;
    review_moments(&timeline, turns[count - 1], take_number(call), &review);
    put_review(call, turns[count - 1], &review);
}
