#include "daemon/record/turn_steps.h"

#include <string.h>

#include "common/strings.h"
#include "rules/notation/notation.h"

bool turn_steps_read(const char *text, struct turn_steps *turn)
{
    for (turn->count = 0; *(text = skip_spaces(text)); turn->count++) {
        struct short_text word = {0};
        size_t length = strcspn(text, " \t");
        if (length >= sizeof word.text || turn->count == RECORD_MOST_STEPS) return false;
        memcpy(word.text, text, length);
        if (!step_parse(word.text, &turn->items[turn->count])) return false;
        text += length;
    }
    return true;
}

void turn_steps_write(struct buffer *out, const struct turn_steps *turn)
{
    for (size_t i = 0; i < turn->count; i++)
        buffer_format(out, "%s%s", out->length ? " " : "", step_text(turn->items[i]).text);
}

size_t turn_steps_play_legal(struct game_state *state, const struct turn_steps *turn,
                             struct rule_events *events, struct refusal *refusal)
{
    size_t played = 0;
    while (played < turn->count && (played == 0 || game_mid_turn(state)) &&
           game_step(state, turn->items[played], NULL, events, refusal))
        played++;
    return played;
}

bool turn_steps_play(struct game_state *state, const struct turn_steps *turn, struct rule_events *events)
{
    return turn_steps_play_legal(state, turn, events, NULL) == turn->count;
}

bool turn_steps_finish_turn(const struct game_state *state, const struct turn_steps *turn)
{
    struct game_state after = *state;
    return turn->count > 0 && turn_steps_play(&after, turn, NULL) && !game_mid_turn(&after);
}
