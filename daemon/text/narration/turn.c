/* The one message that a finished turn costs a channel. */
#include <string.h>

#include "daemon/text/narration/effects.h"
#include "daemon/text/narration/instructions.h"
#include "daemon/text/narration/steps.h"
#include "daemon/text/narration/variant_texts.h"
#include "daemon/text/narration/words.h"

enum {
    PASSES_TOLD_IN_FULL = 3,
    TURNS_BETWEEN_FACE_REMARKS =
        3, /* on every turn they would wear thin; odd, so that both players get them */
};

struct teller {
    struct buffer *out;
    size_t start;
    const struct players *players;
    const struct game_state *now;
    const struct rule_event *next, *end; /* of the log */
    bool has_remarked;
};

static void remark(struct teller *teller, const char *words)
{
    if (teller->has_remarked || game_needs(teller->now) == NEEDS_NOTHING) return;
    add_remark(teller->out, words);
    teller->has_remarked = words != NULL;
}

/* From `first` up to the next roll. */
static struct roll_log log_from(const struct teller *teller, const struct rule_event *first)
{
    const struct rule_event *end = first;
    while (end < teller->end && (end == first || end->type != EVENT_ROLL))
        end++;
    return (struct roll_log){first, (size_t)(end - first)};
}

static const struct rule_event *find_in(struct roll_log log, enum rule_event_type type)
{
    return find_event(log.items, log.count, type);
}

static void tell_steps(struct teller *teller, const struct turn_story *story)
{
    struct roll_log log = {0};
    if (teller->next < teller->end && teller->next->type != EVENT_ROLL) log = log_from(teller, teller->next);
    teller->next += log.count;
    if (story->step_count == 0) return;

    styled_add(teller->out, "%p ", person_of(teller->players, game_player(story->before)));
    bool captured = add_deeds(teller->out, teller->players, story->before, story->steps, story->step_count);
    styled_add(teller->out, ".");
    if (find_in(log, EVENT_CUT_BY_CHECK))
        styled_add(teller->out, " That gives check, so the turn ends with no move.");
    if (captured && !is_in_danger(teller->now)) remark(teller, remark_for(teller->now, CUE_CAPTURE));
}

static void add_pass_cause(struct buffer *out, const struct variant *variant, struct roll_log log)
{
    const char *first = face_words_of(variant, log.items->number)->kind;
    const char *second = face_words_of(variant, log.items->second_number)->kind;
    enum rule_cause cause = find_in(log, EVENT_PASS)->cause;
    if (cause == CAUSE_NOTHING_TO_RETURN)
        styled_add(out, "there is no captured piece to put back");
    else if (cause != CAUSE_NO_MOVE_OF_KIND || !first || !second)
        styled_add(out, "no piece can move on that roll");
    else if (log.items->number == log.items->second_number)
        styled_add(out, "no %s can move", first);
    else
        styled_add(out, "no %s or %s can move", first, second);
}

static void tell_pass(struct teller *teller, struct roll_log log)
{
    break_line(teller->out, teller->start);
    styled_add(teller->out, "%p rolled ", person_of(teller->players, log.items->player));
    add_faces(teller->out, log.items->number, log.items->second_number);
    styled_add(teller->out, " and passes: ");
    add_pass_cause(teller->out, teller->now->variant, log);
    styled_add(teller->out, ".");
    if (find_in(log, EVENT_CHECK)) styled_add(teller->out, " The check still stands.");
    remark(teller, remark_for(teller->now, CUE_PASS));
}

static size_t count_passes(const struct teller *teller)
{
    size_t passes = 0;
    for (struct roll_log log = log_from(teller, teller->next); find_in(log, EVENT_PASS); passes++)
        log = log_from(teller, log.items + log.count);
    return passes;
}

static void tell_passes(struct teller *teller)
{
    size_t passes = count_passes(teller);
    bool in_brief = passes > PASSES_TOLD_IN_FULL;
    if (in_brief) {
        break_line(teller->out, teller->start);
        styled_add(teller->out, "%zu passes in a row, starting with %p. Nothing could be played on ", passes,
                   person_of(teller->players, teller->next->player));
    }
    for (size_t i = 0; i < passes; i++) {
        struct roll_log log = log_from(teller, teller->next);
        teller->next += log.count;
        if (!in_brief) {
            tell_pass(teller, log);
            continue;
        }
        styled_add(teller->out, "%s%s%s", face_glyph(log.items->number), face_glyph(log.items->second_number),
                   i + 1 < passes ? ", " : ".");
    }
}

/* " rolled ⚀: *March of Fate*." or, for a face with no name, " rolled ⚁ ⚄". Returns which. */
static bool add_roll(struct buffer *out, const struct variant *variant, int first, int second)
{
    const char *name = face_words_of(variant, first)->name;
    styled_add(out, " rolled ");
    add_faces(out, first, second);
    if (name) styled_add(out, ": *%s*.", name);
    return name != NULL;
}

static bool leaves_no_step(struct roll_log log)
{
    return find_in(log, EVENT_CUT_BY_CHECK) || find_in(log, EVENT_HAND_BACK) || find_in(log, EVENT_END);
}

static void tell_spent_roll(struct teller *teller, struct roll_log log)
{
    break_line(teller->out, teller->start);
    styled_add(teller->out, "%p", person_of(teller->players, log.items->player));
    if (!add_roll(teller->out, teller->now->variant, log.items->number, log.items->second_number))
        styled_add(teller->out, ".");
    add_effects(teller->out, teller->players, teller->now, log);
}

/* Returns the roll that the player to act now holds, which is empty if the log has none. */
static struct roll_log tell_spent_rolls(struct teller *teller)
{
    for (;;) {
        tell_passes(teller);
        struct roll_log log = log_from(teller, teller->next);
        if (!leaves_no_step(log)) return log;
        tell_spent_roll(teller, log);
        teller->next += log.count;
    }
}

/* What follows the name of the player to act. */
static void add_task(struct buffer *out, const struct players *players, const struct game_state *state,
                     const struct orders *orders, struct roll_log log)
{
    if (!state->dice[0] && orders_are_plain(orders)) {
        styled_add(out, " to move, with %s.", colour_name(orders->colour));
    } else if (state->dice[0] && add_roll(out, state->variant, state->dice[0], state->dice[1])) {
        if (log.count > 0) add_effects(out, players, state, log);
        styled_add(out, " ");
        add_orders_apart(out, state, orders);
    } else {
        styled_add(out, ": ");
        add_orders(out, state, orders);
    }
    add_warnings(out, state, orders);
}

static const char *remark_on_task(const struct game_state *state, const struct orders *orders)
{
    if (is_in_danger(state)) return remark_for(state, CUE_CHECK);
    if (state->turns == 0) return remark_for(state, CUE_START);
    if (orders->one_square_each) return remark_for(state, CUE_DOUBLE);
    bool roll_is_obeyed = orders->cause == CAUSE_NONE || orders->cause == CAUSE_AFTER_EFFECT;
    if (!roll_is_obeyed || state->turns % TURNS_BETWEEN_FACE_REMARKS != 0) return NULL;
    return face_words_of(state->variant, state->dice[0])->remark;
}

static void add_coaching_line(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    size_t start = out->length;
    add_coaching(out, state, orders);
    if (out->length > start) *strchr(out->data + start, ' ') = '\n';
}

void narrate_turn(struct buffer *out, const struct players *players, const struct turn_story *story)
{
    static const struct rule_events nothing;
    const struct rule_events *log = story->events ? story->events : &nothing;
    struct teller teller = {out,  out->length, players, story->now, log->items, log->items + log->count,
                            false};
    tell_steps(&teller, story);
    struct roll_log held = tell_spent_rolls(&teller);
    if (game_needs(story->now) != NEEDS_STEP) return;
    if (story->is_answered) {
        if (held.count > 0) tell_spent_roll(&teller, held);
        return;
    }

    struct orders orders = game_orders(story->now);
    break_line(out, teller.start);
    styled_add(out, "@%p", person_of(players, game_player(story->now)));
    add_task(out, players, story->now, &orders, held);
    remark(&teller, remark_on_task(story->now, &orders));
    add_coaching_line(out, story->now, &orders);
}

void narrate_prompt(struct buffer *out, const struct players *players, const struct game_state *state,
                    bool notify)
{
    struct orders orders = game_orders(state);
    styled_add(out, notify ? "@%p" : "%p", person_of(players, game_player(state)));
    if (state->dice[0]) styled_add(out, " (%s)", colour_name(game_colour(state)));
    add_task(out, players, state, &orders, (struct roll_log){0});
    if (orders_ask_for_a_square(&orders)) add_coaching_line(out, state, &orders);
}
