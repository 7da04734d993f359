/* All that the page shows of one moment of a game: `Position` in engine/game.ts. It is the scene and the
 * narration that chat would send. */
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "common/table.h"
#include "daemon/render/board.h"
#include "daemon/render/captions.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/variant_texts.h"
#include "daemon/web/page/wasm/timeline.h"
#include "rules/board/position.h"

/* The steps of the latest turn that has any, finished or not: those after moment `from`, up to `to`. After a
 * house ability there are none. */
struct latest_steps {
    size_t from, to;
};

static struct latest_steps find_latest_steps(const struct timeline *timeline)
{
    const struct moment *moments = timeline->moments;
    size_t to = timeline->last;
    while (moments[to].kind == MOMENT_ROLL)
        to--;
    size_t from = to;
    while (moments[from].kind == MOMENT_STEP && (from == to || game_mid_turn(&moments[from].state)))
        from--;
    return (struct latest_steps){from, to};
}

static struct scene *build_scene(struct call *call, const struct timeline *timeline,
                                 const struct scene_options *options)
{
    struct scene *scene = arena_allocate(&call->arena, 1, sizeof *scene);
    struct latest_steps latest = find_latest_steps(timeline);
    const struct moment *moments = timeline->moments;
    /* What came before the latest steps leaves no traces, but each seat remembers its own last turn. */
    size_t from = latest.from;
    while (from > 0 && moments[from - 1].state.turns + 1 >= moments[latest.from].state.turns)
        from--;
    scene_add_events(scene, timeline_effects(call, &(struct timeline){moments, latest.from, 0}, from));
    scene->trace_count = 0;
    scene_add_events(scene,
                     timeline_effects(call, timeline,
                                      moments[latest.to].kind == MOMENT_HOUSE ? latest.to - 1 : latest.from));
    scene_update(scene, timeline_state(timeline), options);
    return scene;
}

static void put_pieces(struct call *call, const struct scene *scene, const struct game_state *state)
{
    open_object(call, "pieces");
    for (int square = 0; square < SQUARE_COUNT; square++)
        if (scene->pieces[square]) put_letter(call, square_text(square).text, scene->pieces[square]);
    close_object(call);

    open_object(call, "looks");
    for (int i = 0; i < 2 * SCENE_LETTERS; i++) {
        char piece = piece_of(i % 2 ? BLACK : WHITE, (char)('A' + i / 2));
        if (!kind_name(state, piece)) continue;
        open_object(call, (const char[]){piece, '\0'});
        put_look(call, scene_look(scene, piece));
        put_words(call, "name", owned_piece_words(&call->arena, state, piece));
        close_object(call);
    }
    close_object(call);
}

static void put_traces(struct call *call, const char *key, const struct scene *scene, size_t first)
{
    static const char *const types[TRACE_TYPES] = {
        [TRACE_MOVE] = "move",     [TRACE_MARCH] = "march",   [TRACE_TELEPORT] = "teleport",
        [TRACE_UNDO] = "undo",     [TRACE_APPEAR] = "appear", [TRACE_RETURN] = "return",
        [TRACE_REMOVE] = "remove", [TRACE_SHOT] = "shot",
    };
    open_list(call, key);
    for (const struct trace *trace = scene->traces + first; trace < scene->traces + scene->trace_count;
         trace++) {
        open_object(call, NULL);
        put_text(call, "type", types[trace->type]);
        put_letter(call, "piece", trace->piece);
        open_list(call, "path");
        put_square(call, NULL, trace->from);
        for (size_t i = 0; i < trace->bends.count; i++)
            put_square(call, NULL, trace->bends.squares[i]);
        put_square(call, NULL, trace->to);
        close_list(call);
        close_object(call);
    }
    close_list(call);
}

static void put_motions(struct call *call, const struct timeline *timeline)
{
    struct scene *scene = arena_allocate(&call->arena, 1, sizeof *scene);
    if (timeline->last > 0) scene_add_events(scene, timeline_effects(call, timeline, timeline->last - 1));
    put_traces(call, "motions", scene, 0);
}

static int castling_rook(const struct game_state *state, struct step step)
{
    if (!state->variant->has_castling || step.type != STEP_MOVE ||
        !position_is_castling(&state->position, step))
        return NO_SQUARE;
    return castling_of(position_colour_at(&state->position, step.from), step.to > step.from).rook_from;
}

static void put_step(struct call *call, const struct game_state *state, struct step step)
{
    open_object(call, NULL);
    put_text(call, "text", step_text(step).text);
    put_square(call, "from", step.from);
    put_square(call, "to", step.to);
    put_square(call, "shot", step.shot);
    put_letter(call, "letter", step.letter);
    put_square(call, "rook", castling_rook(state, step));
    close_object(call);
}

static void put_steps(struct call *call, const struct game_state *state, bool is_over)
{
    size_t count = 0;
    struct step *steps = is_over ? NULL : game_all_steps(state, &count);
    open_list(call, "steps");
    for (size_t i = 0; i < count; i++)
        put_step(call, state, steps[i]);
    close_list(call);
    free(steps);
}

static void put_new_steps(struct call *call, const struct game_state *state, struct table *known)
{
    size_t count = 0;
    struct step *steps = game_all_steps(state, &count);
    for (size_t i = 0; i < count; i++) {
        struct short_text text = step_text(steps[i]);
        if (table_get(known, text.text)) continue;
        table_put(known, text.text, known);
        put_step(call, state, steps[i]);
    }
    free(steps);
}

/* (game): the steps that may be legal after the one that is due. */
PAGE_CALL(premoves)
{
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    struct table known = {0};
    size_t count = 0;
    struct step *due = game_all_steps(timeline_state(&timeline), &count);
    open_list(call, "steps");
    for (size_t i = 0; i < count; i++) {
        struct game_state after = *timeline_state(&timeline);
        game_step_unchecked(&after, due[i], NULL, NULL);
        if (game_needs(&after) == NEEDS_STEP) put_new_steps(call, &after, &known);
    }
    close_list(call);
    free(due);
    table_free(&known, NULL);
}

static void put_allowance(struct call *call, const struct game_state *state, bool is_over)
{
    struct orders orders = game_orders(state);
    if (is_over || (orders.type != ORDER_TRAVEL && orders.type != ORDER_SERIES)) {
        put_text(call, "allowance", NULL);
        return;
    }
    bool travels = orders.type == ORDER_TRAVEL;
    open_object(call, "allowance");
    put_number(call, "pieces", orders.pieces_left + state->steps_made);
    put_number(call, "piecesLeft", orders.pieces_left);
    put_number(call, "squares", travels ? orders.squares : 0);
    put_number(call, "squaresLeft", travels ? orders.squares_left_max : 0);
    close_object(call);
}

static void put_seats(struct call *call, const struct scene *scene, const struct variant *variant)
{
    open_list(call, "seats");
    for (const struct scene_seat *seat = scene->seats; seat < scene->seats + 2; seat++) {
        open_object(call, NULL);
        open_list(call, "dice");
        for (size_t i = 0; i < COUNT_OF(seat->dice) && seat->dice[i]; i++)
            put_number(call, NULL, seat->dice[i]);
        close_list(call);
        const char *spell = face_words_of(variant, seat->dice[0])->name;
        put_words(call, "spell", spell ? unworded(&call->arena, WORDS_FROM(spell)) : NULL);
        put_words(call, "lastPlay", seat->last_play);
        close_object(call);
    }
    close_list(call);
}

static void tell_story(struct call *call, struct buffer *out, const struct timeline *timeline,
                       const struct players *players, bool is_over)
{
    struct latest_steps latest = find_latest_steps(timeline);
    size_t count = latest.to - latest.from;
    struct step *steps = arena_allocate(&call->arena, count + 1, sizeof *steps);
    for (size_t i = 0; i < count; i++)
        steps[i] = timeline->moments[latest.from + 1 + i].step;
    const struct game_state *before = &timeline->moments[latest.from].state, *now = timeline_state(timeline);
    if (game_mid_turn(now) && game_needs(now) == NEEDS_STEP)
        narrate_draft(out, players, before, steps, count);
    else
        narrate_turn(out, players,
                     &(struct turn_story){count > 0 ? before : NULL, steps, count,
                                          timeline_effects(call, timeline, latest.from), now, is_over});
}

/* (game, player 1's name, player 2's, and for a game that has ended its reason and winner, as in a record) */
PAGE_CALL(position)
{
    struct timeline timeline;
    if (!take_timeline(call, &timeline)) return;
    const struct game_state *state = timeline_state(&timeline);
    struct players players = {0};
    struct scene_options options = {0};
    for (int i = 0; i < 2; i++)
        options.names[i] = players.people[i].name = take_text(call);
    const char *reason = take_text(call);
    struct game_result result = game_result(state);
    struct outcome outcome = {result.winner, CLOSED_BY_RULES, result.reason};
    bool is_over = result.reason || outcome_find(reason, take_number(call), &outcome);

    struct buffer story = {.arena = &call->arena}, description = {.arena = &call->arena};
    tell_story(call, &story, &timeline, &players, is_over);
    if (is_over && story.length > 0) buffer_add_char(&story, '\n');
    if (is_over) narrate_ending(&story, &players, state, outcome);
    put_spans(call, "story", buffer_text(&story));

    if (is_over && !result.reason) show_outcome(&options, state->variant, outcome);
    const struct scene *scene = build_scene(call, &timeline, &options);
    describe_scene(&description, scene);
    put_words(call, "description", buffer_text(&description));
    put_words(call, "note", scene->note);
    put_words(call, "effect", scene->effect);
    put_flag(call, "isOver", is_over);
    put_number(call, "featuredPlayer", scene->featured_player);
    put_number(call, "whitePlayer", scene->white_player);
    put_seats(call, scene, state->variant);
    put_pieces(call, scene, state);
    put_squares(call, "endangered", scene->endangered);
    put_squares(call, "movable", scene->movable);
    put_traces(call, "traces", scene, 0);
    put_motions(call, &timeline);
    put_steps(call, state, is_over);
    put_allowance(call, state, is_over);
    struct orders orders = game_orders(state);
    put_letter(call, "pieceToPlace",
               orders.type == ORDER_PLACE || orders.type == ORDER_TELEPORT ? orders.piece : '\0');
}
