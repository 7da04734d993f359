/* The one message that a finished turn costs a channel. */
#include <string.h>

#include "daemon/text/chess_words.h"
#include "daemon/text/narration/effects.h"
#include "daemon/text/narration/instructions.h"
#include "daemon/text/narration/steps.h"
#include "daemon/text/narration/variant_texts.h"

enum {
    PASSES_TOLD_IN_FULL = 3,
    TURNS_BETWEEN_FACE_REMARKS =
        3, /* on every turn they would wear thin; odd, so that both players get them */
};

struct narrator {
    struct buffer *out;
    size_t start;
    const struct players *players;
    const struct game_state *now;
    const struct rule_event *next, *end; /* of the log */
    bool has_remarked;
};

static void break_line(const struct narrator *narrator)
{
    if (narrator->out->length > narrator->start) buffer_add_char(narrator->out, '\n');
}

static void remark(struct narrator *narrator, const char *words)
{
    if (narrator->has_remarked || game_needs(narrator->now) == NEEDS_NOTHING) return;
    add_remark(narrator->out, words);
    narrator->has_remarked = words != NULL;
}

/* From `first` up to the next roll. */
static struct roll_log log_from(const struct narrator *narrator, const struct rule_event *first)
{
    const struct rule_event *end = first;
    while (end < narrator->end && (end == first || end->type != EVENT_ROLL))
        end++;
    return (struct roll_log){first, (size_t)(end - first)};
}

static const struct rule_event *find_in(struct roll_log log, enum rule_event_type type)
{
    return find_event(log.items, log.count, type);
}

static void tell_steps(struct narrator *narrator, const struct turn_story *story)
{
    struct roll_log log = {0};
    if (narrator->next < narrator->end && narrator->next->type != EVENT_ROLL)
        log = log_from(narrator, narrator->next);
    narrator->next += log.count;
    if (story->step_count == 0) return;

    bool captured =
        add_played(narrator->out, narrator->players, story->before, story->steps, story->step_count);
    if (find_in(log, EVENT_CUT_BY_CHECK))
        say(narrator->out, WORDS("That gives check, so the turn ends with no move."));
    if (captured && !is_in_danger(narrator->now)) remark(narrator, remark_for(narrator->now, CUE_CAPTURE));
}

static const char *pass_template(struct roll_log log, bool names_kinds)
{
    enum rule_cause cause = find_in(log, EVENT_PASS)->cause;
    if (cause == CAUSE_NOTHING_TO_RETURN)
        return TEMPLATE("{player} rolled {dice} and passes: there is no captured piece to put back.");
    if (cause != CAUSE_NO_MOVE_OF_KIND || !names_kinds)
        return TEMPLATE("{player} rolled {dice} and passes: no piece can move on that roll.");
    if (log.items->number == log.items->second_number)
        return TEMPLATE("{player} rolled {dice} and passes: no {first} can move.");
    return TEMPLATE("{player} rolled {dice} and passes: no {first} or {second} can move.");
}

static void tell_pass(struct narrator *narrator, struct roll_log log)
{
    const struct rule_event *roll = log.items;
    const char *first = face_words_of(narrator->now->variant, roll->number)->kind;
    const char *second = face_words_of(narrator->now->variant, roll->second_number)->kind;
    break_line(narrator);
    say(narrator->out, WORDS_FROM(pass_template(log, first && second),
                                  PERSON("player", person_of(narrator->players, roll->player)),
                                  TEXT("dice", faces_text(roll->number, roll->second_number).text),
                                  STYLED("first", first), STYLED("second", second)));
    if (find_in(log, EVENT_CHECK)) say(narrator->out, WORDS("The check still stands."));
    remark(narrator, remark_for(narrator->now, CUE_PASS));
}

static size_t count_passes(const struct narrator *narrator)
{
    size_t passes = 0;
    for (struct roll_log log = log_from(narrator, narrator->next); find_in(log, EVENT_PASS); passes++)
        log = log_from(narrator, log.items + log.count);
    return passes;
}

static void tell_passes(struct narrator *narrator)
{
    size_t passes = count_passes(narrator);
    if (passes == 0) return;
    const struct person *first = person_of(narrator->players, narrator->next->player);
    struct buffer rolls = {0};
    for (size_t i = 0; i < passes; i++) {
        struct roll_log log = log_from(narrator, narrator->next);
        narrator->next += log.count;
        if (passes <= PASSES_TOLD_IN_FULL) tell_pass(narrator, log);
        list_next(&rolls);
        buffer_format(&rolls, "%s%s", face_glyph(log.items->number), face_glyph(log.items->second_number));
    }
    if (passes > PASSES_TOLD_IN_FULL) {
        break_line(narrator);
        say(narrator->out,
            PLURAL("{count} pass, by {player}. Nothing could be played on {rolls}.",
                   "{count} passes in a row, starting with {player}. Nothing could be played on {rolls}.",
                   passes, PERSON("player", first), SERIES("rolls", &rolls)));
    }
    buffer_free(&rolls);
}

/* `player` is styled text. */
static void add_roll(struct buffer *out, const char *player, const struct variant *variant, int first,
                     int second)
{
    const char *name = face_words_of(variant, first)->name;
    struct short_text dice = faces_text(first, second);
    say(out, name ? WORDS("{player} rolled {dice}: *{name}*.", STYLED("player", player),
                          TEXT("dice", dice.text), PHRASE("name", WORDS_FROM(name)))
                  : WORDS("{player} rolled {dice}.", STYLED("player", player), TEXT("dice", dice.text)));
}

static bool leaves_no_step(struct roll_log log)
{
    return find_in(log, EVENT_CUT_BY_CHECK) || find_in(log, EVENT_HAND_BACK) || find_in(log, EVENT_END);
}

static void tell_spent_roll(struct narrator *narrator, struct roll_log log)
{
    break_line(narrator);
    struct buffer player = {0};
    styled_add_person(&player, person_of(narrator->players, log.items->player), false);
    add_roll(narrator->out, player.data, narrator->now->variant, log.items->number, log.items->second_number);
    buffer_free(&player);
    add_effects(narrator->out, narrator->players, narrator->now, log);
}

/* Returns the roll that the player to act now holds, which is empty if the log has none. */
static struct roll_log tell_spent_rolls(struct narrator *narrator)
{
    for (;;) {
        tell_passes(narrator);
        struct roll_log log = log_from(narrator, narrator->next);
        if (!leaves_no_step(log)) return log;
        tell_spent_roll(narrator, log);
        narrator->next += log.count;
    }
}

/* `player` is styled text that names the player to act. */
static void add_task(struct buffer *out, const char *player, const struct players *players,
                     const struct game_state *state, const struct orders *orders, struct roll_log log)
{
    const uint8_t *dice = state->dice;
    if (!dice[0] && orders_are_plain(orders)) {
        say(out, WORDS("{player} to move, with {side}.", STYLED("player", player),
                       STYLED("side", colour_words(orders->colour))));
    } else if (face_words_of(state->variant, dice[0])->name) {
        add_roll(out, player, state->variant, dice[0], dice[1]);
        if (log.count > 0) add_effects(out, players, state, log);
        add_instruction(out, state, orders);
    } else {
        struct arena arena = {0};
        const char *task = instruction_words(&arena, state, orders);
        say(out, dice[0] ? WORDS("{player} rolled {dice}: {instruction}", STYLED("player", player),
                                 TEXT("dice", faces_text(dice[0], dice[1]).text), STYLED("instruction", task))
                         : WORDS("{player}: {instruction}", STYLED("player", player),
                                 STYLED("instruction", task)));
        arena_free(&arena);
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

/* The line break takes the place of the first space, so that it is left out with advice on typing. */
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
    struct narrator narrator = {out,  out->length, players, story->now, log->items, log->items + log->count,
                                false};
    tell_steps(&narrator, story);
    struct roll_log held = tell_spent_rolls(&narrator);
    if (game_needs(story->now) != NEEDS_STEP) return;
    if (story->is_answered) {
        if (held.count > 0) tell_spent_roll(&narrator, held);
        return;
    }

    struct orders orders = game_orders(story->now);
    break_line(&narrator);
    struct buffer player = {0};
    styled_add_person(&player, person_of(players, game_player(story->now)), true);
    add_task(out, player.data, players, story->now, &orders, held);
    buffer_free(&player);
    remark(&narrator, remark_on_task(story->now, &orders));
    add_coaching_line(out, story->now, &orders);
}

void narrate_prompt(struct buffer *out, const struct players *players, const struct game_state *state,
                    bool notify)
{
    struct orders orders = game_orders(state);
    struct buffer player = {0};
    const struct person *person = person_of(players, game_player(state));
    if (state->dice[0])
        say(&player, WORDS("{player} ({side})", PERSON_OR_MENTION("player", person, notify),
                           STYLED("side", colour_words(game_colour(state)))));
    else
        styled_add_person(&player, person, notify);
    add_task(out, player.data, players, state, &orders, (struct roll_log){0});
    buffer_free(&player);
    if (orders_ask_for_a_square(&orders)) add_coaching_line(out, state, &orders);
}
