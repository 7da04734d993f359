#include "daemon/learn/set_position.h"

#include <string.h>

#include "common/strings.h"
#include "rules/army/army.h"
#include "rules/army_position.h"
#include "rules/notation/notation.h"

enum { FIELDS = 4 };

struct field {
    char text[GAME_FEN_SIZE];
};

/* False at the end. A token that is too long comes out empty, which nothing accepts. */
static bool next_token(const char **cursor, struct field *token)
{
    const char *start = skip_spaces(*cursor);
    size_t length = strcspn(start, " \t");
    *cursor = start + length;
    *token = (struct field){0};
    if (length < sizeof token->text) memcpy(token->text, start, length);
    return length > 0;
}

static bool start_with_armies(struct arena *arena, const struct variant *variant,
                              const struct field fields[FIELDS], struct game_state *state)
{
    struct game_setup setup = {0};
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        const struct shipped_army *shipped = army_find_shipped(fields[2 + colour].text);
        if (!shipped) return false;
        setup.armies[colour] = army_move_to(arena, army_parse_shipped(shipped));
    }
    bool is_white = same_text(fields[1].text, "w");
    return (is_white || same_text(fields[1].text, "b")) && !game_start(state, variant, &setup, NULL) &&
           army_position_set(state, fields[0].text, is_white ? WHITE : BLACK);
}

static bool start(struct arena *arena, const struct variant *variant, const struct field fields[FIELDS],
                  struct game_state *state)
{
    if (variant->uses_armies) return start_with_armies(arena, variant, fields, state);
    const char *fen =
        arena_format(arena, "%s %s %s %s", fields[0].text, fields[1].text, fields[2].text, fields[3].text);
    return !game_start(state, variant, &(struct game_setup){.fen = fen}, NULL);
}

static bool play_token(struct game_state *state, const char *text, struct rule_events *events)
{
    struct step step;
    if (step_parse(text, &step)) {
        if (events && !game_mid_turn(state)) events->count = 0;
        return game_step(state, step, NULL, events, NULL);
    }
    size_t faces = strspn(text, "123456");
    return faces >= 1 && faces <= 2 && !text[faces] &&
           game_roll(state, text[0] - '0', faces == 2 ? text[1] - '0' : 0, NULL, events);
}

bool set_position_read(struct arena *arena, const struct variant *variant, const char *text,
                       struct game_state *state, struct rule_events *events)
{
    struct field fields[FIELDS], token;
    for (size_t i = 0; i < FIELDS; i++)
        if (!next_token(&text, &fields[i])) return false;
    if (!start(arena, variant, fields, state)) return false;
    while (next_token(&text, &token))
        if (!play_token(state, token.text, events)) return false;
    return game_needs(state) == NEEDS_STEP;
}

static const char *army_alias(const struct game_state *state, enum colour colour)
{
    return army_find_shipped(game_army(state, colour)->name)->alias;
}

void set_position_write(struct buffer *out, const struct game_state *state)
{
    char text[GAME_FEN_SIZE];
    if (state->variant->uses_armies) {
        game_write_board(state, text);
        buffer_format(out, "%s %c %s %s", text, game_colour(state) == WHITE ? 'w' : 'b',
                      army_alias(state, WHITE), army_alias(state, BLACK));
        return;
    }
    game_write_fen(state, text);
    for (int counter = 0; counter < 2; counter++)
        *strrchr(text, ' ') = '\0';
    buffer_add_text(out, text);
}

void roll_write(struct buffer *out, const uint8_t dice[2])
{
    if (dice[0]) buffer_format(out, " %d", dice[0]);
    if (dice[1]) buffer_format(out, "%d", dice[1]);
}
