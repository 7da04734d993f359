#include "daemon/render/scene.h"

#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "common/wording.h"
#include "daemon/render/captions.h"
#include "daemon/render/pieces.h"

void scene_copy_words(char *out, size_t size, const char *text)
{
    struct arena arena = {0};
    utf8_copy(out, size, strlen(text) < size ? text : plain_words(&arena, NULL, text));
    arena_free(&arena);
}

static void add_trace(struct scene *scene, enum trace_type type, uint8_t from, const struct rule_event *event)
{
    if (scene->trace_count == SCENE_TRACES_MAX)
        memmove(scene->traces, scene->traces + 1, --scene->trace_count * sizeof *scene->traces);
    scene->traces[scene->trace_count++] = (struct trace){(uint8_t)type, from, event->to, event->piece, {0}};
}

/* An arrow each way between two squares would say nothing, so the move gives way to its undoing. */
static void forget_move(struct scene *scene, const struct rule_event *undo)
{
    for (size_t i = scene->trace_count; i-- > 0;) {
        struct trace *trace = &scene->traces[i];
        if (trace->type == TRACE_MOVE && trace->from == undo->to && trace->to == undo->from) {
            memmove(trace, trace + 1, (--scene->trace_count - i) * sizeof *trace);
            return;
        }
    }
}

static bool is_en_passant(const struct scene *scene, const struct rule_event *capture)
{
    return scene->trace_count > 0 && scene->traces[scene->trace_count - 1].to != capture->to;
}

static void trace_event(struct scene *scene, const struct rule_event *event)
{
    switch (event->type) {
    case EVENT_MOVE:
    case EVENT_CASTLE: add_trace(scene, TRACE_MOVE, event->from, event); break;
    case EVENT_MARCH: add_trace(scene, TRACE_MARCH, event->from, event); break;
    case EVENT_TELEPORT: add_trace(scene, TRACE_TELEPORT, event->from, event); break;
    case EVENT_SHOT: add_trace(scene, TRACE_SHOT, event->from, event); break;
    case EVENT_PLACE:
    case EVENT_MIRROR: add_trace(scene, TRACE_APPEAR, event->to, event); break;
    case EVENT_RETURN: add_trace(scene, TRACE_RETURN, event->to, event); break;
    case EVENT_REMOVE: add_trace(scene, TRACE_REMOVE, event->to, event); break;
    case EVENT_CAPTURE:
        if (is_en_passant(scene, event)) add_trace(scene, TRACE_REMOVE, event->to, event);
        break;
    case EVENT_UNDO:
        forget_move(scene, event);
        add_trace(scene, TRACE_UNDO, event->from, event);
        break;
    default: break;
    }
}

static void note_event(struct scene *scene, const struct rule_event *event)
{
    struct scene_seat *seat = &scene->seats[event->player == 2];
    const char *effect = caption_effect(event);
    if (event->type == EVENT_ROLL) {
        seat->dice[0] = event->number;
        seat->dice[1] = event->second_number;
        seat->last_play[0] = scene->effect[0] = '\0';
    } else if (effect) {
        scene_copy_words(scene->effect, sizeof scene->effect, effect);
    } else if (event->type == EVENT_MOVE || event->type == EVENT_CUT_BY_CHECK ||
               event->type == EVENT_HAND_BACK) {
        scene->effect[0] = '\0';
    }
    /* What comes back while an effect is at work is the die's doing, not the player's. */
    if (event->type != EVENT_RETURN || !*scene->effect) caption_play(seat->last_play, event);
}

void scene_add_events(struct scene *scene, const struct rule_events *events)
{
    for (size_t i = 0; events && i < events->count; i++) {
        trace_event(scene, &events->items[i]);
        if (events->items[i].type == EVENT_MOVE)
            scene->traces[scene->trace_count - 1].bends = travel_route(events, i);
        note_event(scene, &events->items[i]);
    }
}

void scene_add_proposal(struct scene *scene, const struct rule_events *events, bool is_leading)
{
    struct scene played = {0};
    scene_add_events(&played, events);
    for (size_t i = 0; i < played.trace_count && scene->trace_count < SCENE_TRACES_MAX; i++) {
        struct trace trace = played.traces[i];
        bool travels = trace.from != trace.to;
        trace.type = is_leading ? TRACE_LEADING_PROPOSAL : TRACE_PROPOSAL;
        if (travels)
            scene->traces[scene->trace_count++] = trace;
        else
            scene->selected |= square_bit(trace.to);
    }
}

static void set_pieces(struct scene *scene, const struct game_state *state)
{
    for (int square = 0; square < SQUARE_COUNT; square++)
        scene->pieces[square] = game_piece_at(state, square);
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        struct look *looks = scene->looks[colour];
        for (int i = 0; i < SCENE_LETTERS; i++)
            looks[i] = look_of_letter((char)('A' + i));
        const struct army *army = game_army(state, colour);
        for (size_t i = 0; army && i < army->kind_count; i++)
            looks[army->kinds[i].letter - 'A'] = look_of_kind(&army->kinds[i]);
    }
}

static void set_seats(struct scene *scene, const struct scene_options *options)
{
    for (int i = 0; i < 2; i++) {
        struct scene_seat *seat = &scene->seats[i];
        utf8_copy(seat->name, sizeof seat->name, options->names[i] ? options->names[i] : "");
        scene_copy_words(seat->clock, sizeof seat->clock, options->clocks[i] ? options->clocks[i] : "");
    }
}

static void select_piece(struct scene *scene, const struct game_state *state, uint64_t selected)
{
    size_t count = 0;
    struct step *steps = game_all_steps(state, &count);
    for (size_t i = 0; steps && i < count; i++) {
        if (steps[i].type != STEP_MOVE || !squares_have(selected, steps[i].from)) continue;
        scene->targets |= square_bit(steps[i].to);
        if (steps[i].shot != NO_SQUARE) scene->shots |= square_bit(steps[i].shot);
    }
    free(steps);
    scene->selected = selected;
}

static void set_turn(struct scene *scene, const struct game_state *state, uint64_t selected)
{
    struct orders orders = game_orders(state);
    scene->featured_player = (uint8_t)game_player(state);
    memcpy(scene->seats[scene->featured_player - 1].dice, state->dice, sizeof state->dice);
    caption_orders(scene->note, state, &orders);
    if (orders.type == ORDER_PLACE || orders.type == ORDER_TELEPORT)
        scene->targets = orders.targets;
    else if (selected)
        select_piece(scene, state, selected);
    else if (orders.type != ORDER_MOVE) /* where any move will do, marks would be noise */
        scene->movable = orders.movable;
}

static enum colour bottom_colour(const struct scene *scene, enum orientation orientation)
{
    if (orientation != FACING_PLAYER_TO_ACT) return orientation == FACING_WHITE ? WHITE : BLACK;
    return scene->featured_player == scene_player(scene, BLACK) ? BLACK : WHITE;
}

void scene_update(struct scene *scene, const struct game_state *state, const struct scene_options *options)
{
    static const struct scene_options defaults;
    if (!options) options = &defaults;
    set_pieces(scene, state);
    set_seats(scene, options);
    for (int i = 0; i < 2 && state->variant->has_own_pieces; i++)
        caption_keep_army_letters(scene->seats[i].last_play);
    scene->theme = options->theme;
    scene->white_player = state->white_player;
    scene->endangered = game_endangered(state);
    scene->movable = scene->selected = scene->targets = scene->shots = 0;
    scene->over = options->ending || game_needs(state) == NEEDS_NOTHING;
    if (scene->over) {
        scene->featured_player = (uint8_t)(options->ending ? options->winner : game_result(state).winner);
        caption_ending(scene->note, state, options);
        /* A mate is worth showing, but not a warning that came too late to matter. */
        if (!state->variant->has_check) scene->endangered = 0;
    } else {
        set_turn(scene, state, options->selected);
    }
    scene->bottom = bottom_colour(scene, options->orientation);
}

void scene_build(struct scene *scene, const struct game_state *state, const struct rule_events *events,
                 const struct scene_options *options)
{
    *scene = (struct scene){0};
    scene_add_events(scene, events);
    scene_update(scene, state, options);
}

uint64_t scene_played(const struct scene *scene)
{
    uint64_t played = 0;
    for (size_t i = 0; i < scene->trace_count; i++)
        if (scene->traces[i].type != TRACE_MARCH && scene->traces[i].type != TRACE_PROPOSAL &&
            scene->traces[i].type != TRACE_LEADING_PROPOSAL)
            played |= square_bit(scene->traces[i].from) | square_bit(scene->traces[i].to);
    return played;
}
