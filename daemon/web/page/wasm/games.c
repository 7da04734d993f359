/* The games and armies on offer, and what the rules and the computer say of a game. */
#include <string.h>

#include "common/language.h"
#include "common/strings.h"
#include "daemon/computer/computer.h"
#include "daemon/text/ability_words.h"
#include "daemon/text/army_names.h"
#include "daemon/text/army_summaries.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/effects.h"
#include "daemon/text/narration/step_lists.h"
#include "daemon/text/narration/variant_texts.h"
#include "daemon/web/page/wasm/timeline.h"
#include "rules/army/army.h"
#include "rules/notation/alphabets.h"

static void put_variant(struct call *call, const struct variant *variant)
{
    open_object(call, NULL);
    put_text(call, "name", variant->name);
    put_words(call, "title", variant_title(variant));
    put_words(call, "summary", unworded(&call->arena, WORDS_FROM(narration_summary(variant))));
    put_spans(call, "rules", unworded(&call->arena, WORDS_FROM(texts_of(variant)->rules)));
    put_number(call, "edition", variant->edition);
    put_number(call, "dice", variant->dice);
    put_flag(call, "allowsDraws", variant->allows_draws);
    put_flag(call, "usesArmies", variant->uses_armies);
    close_object(call);
}

PAGE_CALL(offerings)
{
    open_list(call, "variants");
    for (size_t i = 0; i < variant_count(); i++)
        put_variant(call, variant_at(i));
    close_list(call);
    open_list(call, "armies");
    for (size_t i = 0; i < SHIPPED_ARMIES; i++) {
        open_object(call, NULL);
        put_text(call, "name", army_shipped(i)->name);
        put_words(call, "title", army_name_words(army_shipped(i)->name));
        put_text(call, "text", army_shipped(i)->text);
        put_words(call, "summary", army_summary(army_shipped(i)));
        close_object(call);
    }
    close_list(call);
    put_text(call, "usualVariant", DEFAULT_VARIANT_NAME);
    put_number(call, "levels", COMPUTER_LEVELS);
    put_number(call, "usualLevel", COMPUTER_USUAL_LEVEL);
}

static void put_result(struct call *call, struct game_result result)
{
    if (!result.reason) {
        put_text(call, "result", NULL);
        return;
    }
    open_object(call, "result");
    put_number(call, "winner", result.winner);
    put_text(call, "reason", ending_name(result.reason));
    close_object(call);
}

/* (game) */
PAGE_CALL(status)
{
    static const char *const needs[] = {
        [NEEDS_NOTHING] = "nothing", [NEEDS_ROLL] = "roll", [NEEDS_STEP] = "step"};
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    const struct game_state *state = timeline_state(&timeline);
    char board[GAME_FEN_SIZE];
    game_write_board(state, board);
    put_text(call, "board", board);
    put_text(call, "needs", needs[game_needs(state)]);
    put_number(call, "player", game_player(state));
    put_number(call, "whitePlayer", game_player_of(state, WHITE));
    put_flag(call, "isMidTurn", game_mid_turn(state));
    put_flag(call, "mayClaimDraw",
             game_needs(state) != NEEDS_NOTHING && game_draw_claim(state) != ENDING_NONE);
    put_result(call, game_result(state));
    if (!state->variant->uses_armies) return;
    open_list(call, "prices");
    for (enum colour colour = WHITE; colour <= BLACK; colour++)
        put_number(call, NULL, game_army(state, colour)->price);
    close_list(call);
}

static void put_army(struct call *call, const struct army *army, enum colour colour)
{
    open_object(call, NULL);
    put_words(call, "name", army_name_words(army->name));
    put_number(call, "price", army->price);
    put_flag(call, "hasHouseAbility", army->has_house);
    open_list(call, "kinds");
    for (const struct army_kind *kind = army->kinds; kind < army->kinds + army->kind_count; kind++) {
        struct buffer abilities = {.arena = &call->arena};
        say_kind_abilities(&abilities, kind);
        open_object(call, NULL);
        put_letter(call, "piece", piece_of(colour, kind->letter));
        put_words(call, "name", army_kind_words(army, kind));
        put_spans(call, "abilities", buffer_text(&abilities));
        close_object(call);
    }
    close_list(call);
    close_object(call);
}

/* (game): White's and Black's, or none. */
PAGE_CALL(armies)
{
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    const struct game_state *state = timeline_state(&timeline);
    open_list(call, "armies");
    for (enum colour colour = WHITE; colour <= BLACK && state->variant->uses_armies; colour++)
        put_army(call, game_army(state, colour), colour);
    close_list(call);
}

/* (game, level, seed) */
PAGE_CALL(choose_turn)
{
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    int level = take_number(call), seed = take_number(call);
    struct chosen_turn turn = {0};
    if (game_needs(timeline_state(&timeline)) == NEEDS_STEP)
        computer_choose(timeline_state(&timeline), timeline_repetitions(call, &timeline), level,
                        (uint64_t)seed, NULL, &turn);
    open_list(call, "steps");
    for (size_t i = 0; i < turn.count; i++)
        put_text(call, NULL, step_text(turn.steps[i]).text);
    close_list(call);
}

/* (game, the computer's player) */
PAGE_CALL(accepts_draw)
{
    struct timeline timeline;
    if (take_timeline(call, &timeline))
        put_flag(call, "accepts", computer_accepts_draw(timeline_state(&timeline), take_number(call)));
}

/* (game, text): the legal steps that were typed, to the end of this turn at most, or why they are refused. */
PAGE_CALL(read_steps)
{
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    const struct game_state *before = timeline_state(&timeline);
    struct game_state state = *before;
    const char *cursor = take_text(call), *const *letters = language_piece_letters(default_language());
    struct step steps[RECORD_MOST_STEPS];
    size_t count = 0;
    struct buffer refusal = {.arena = &call->arena};
    while (!steps_at_end(cursor) && refusal.length == 0) {
        if (count == COUNT_OF(steps) || (count > 0 && !game_mid_turn(&state))) {
            narrate_surplus(&refusal, before, steps, count);
            break;
        }
        struct reading reading =
            step_read_in(&state, &cursor, letters ? &(struct alphabets){{letters}, 1} : NULL);
        if (reading.type == READ_STEP)
            game_step_unchecked(&state, steps[count++] = reading.step, NULL, NULL);
        else
            narrate_reading(&refusal, &state, &reading, count);
    }
    put_spans(call, "refusal", buffer_text(&refusal));
    open_list(call, "steps");
    for (size_t i = 0; i < count && refusal.length == 0; i++)
        put_text(call, NULL, step_text(steps[i]).text);
    close_list(call);
}

/* (game, square) */
PAGE_CALL(moves_from)
{
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    struct buffer moves = {.arena = &call->arena};
    if (game_needs(timeline_state(&timeline)) == NEEDS_STEP)
        narrate_moves(&moves, timeline_state(&timeline), square_parse(take_text(call)));
    put_spans(call, "moves", buffer_text(&moves));
}

/* (game): the list of turns. Each has its events' short forms, and how many events lie before its end. */
PAGE_CALL(turns)
{
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    const struct moment *moments = timeline.moments;
    int skipped = game_player(&moments[0].state) == 2;
    open_list(call, "turns");
    for (size_t at = 0; at < timeline.last;) {
        int turn = moments[at].state.turns;
        struct buffer dice = {.arena = &call->arena}, text = {.arena = &call->arena};
        for (; at < timeline.last && moments[at].state.turns == turn; at++) {
            const struct moment *next = &moments[at + 1];
            if (next->kind == MOMENT_ROLL)
                buffer_add_text(&dice, next->event + strlen("roll"));
            else if (next->kind == MOMENT_HOUSE)
                say(&text, WORDS_IN("in a list of turns", "(house {changes})",
                                    TEXT("changes", strchr(next->event + strlen("house "), ' '))));
            else
                buffer_format(&text, "%s%s", text.length > 0 ? " " : "",
                              notation_words(&call->arena, &next->state, next->san.text));
        }
        if (text.length == 0 && moments[at].state.turns != turn)
            say(&text, find_event(moments[at].effects, moments[at].effect_count, EVENT_PASS)
                           ? WORDS_IN("in a list of turns", "pass")
                           : WORDS_IN("in a list of turns", "no move"));
        open_object(call, NULL);
        put_number(call, "number", timeline.first_move_number + (turn + skipped) / 2);
        put_number(call, "player", 1 + (turn + skipped) % 2);
        put_text(call, "dice", skip_spaces(buffer_text(&dice)));
        put_words(call, "text", buffer_text(&text));
        put_number(call, "end", (int64_t)at);
        close_object(call);
    }
    close_list(call);
}
