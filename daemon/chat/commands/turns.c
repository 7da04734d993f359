/* Making a turn: typed or tapped, whole or as a draft. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/chat/timekeeping.h"
#include "daemon/host/people/preferences.h"
#include "daemon/text/narration/words.h"

static void add_preview(struct request *request, struct message_builder *builder)
{
    const struct loaded_game *loaded = request->loaded;
    int64_t number = loaded->game.number;
    message_add_line(builder, "Preview for %p: ", &request->sender);
    narrate_steps(&builder->text, &loaded->state, loaded->draft.items, loaded->draft.count);
    styled_add(&builder->text, ". It counts once you {confirm #%" PRId64 "}.", number);
    styled_add_typing(&builder->text, " To choose again, send another move or {undo}.");
    message_add_button(builder, ACTION_GOOD, "Confirm", "confirm #%" PRId64 " ^%s", number,
                       draft_guard(request->host, loaded));
}

/* The turn as it stands, with what to tap next, for the player alone. `picked` is a start on a step, or "".
 */
static struct message_builder *draft_message(struct request *request, struct message_builder *builder,
                                             const char *picked)
{
    struct host *host = request->host;
    const struct loaded_game *loaded = request->loaded;
    struct players players = players_of(&loaded->game);
    struct game_state state = loaded_game_after_draft(loaded, NULL);
    uint64_t selected = 0;
    if (is_previewed(loaded)) {
        add_preview(request, builder);
    } else {
        message_break_line(builder);
        if (loaded->draft.count > 0)
            narrate_draft(&builder->text, &players, &loaded->state, loaded->draft.items, loaded->draft.count);
        else
            narrate_prompt(&builder->text, &players, &state, false);
        if (!*picked && request->message->kind == INCOMING_ACTION) picked = forced_pick(host, &state);
        selected = offer_next_taps(host, builder, loaded, &state, picked);
    }
    if (loaded->draft.count > 0)
        message_add_button(builder, ACTION_PLAIN, "Undo", "undo #%" PRId64 " ^%" PRId64, loaded->game.number,
                           loaded->game.revision);
    message_set_scene(host, builder, scene_of_draft(host, loaded, selected), request->sender.id,
                      request->origin.venue.channel);
    builder->is_private = true;
    /* A private message is its own network's to update. */
    if (!request->origin.token) builder->slot = draft_slot(host, loaded->game.number, loaded->game.revision);
    return builder;
}

static void show_draft(struct request *request, struct message_builder *builder)
{
    answer_with(request, draft_message(request, builder ? builder : answer_new(request), ""));
}

static bool expect_same_draft(struct request *request)
{
    if (!request->guard || same_text(request->guard, draft_guard(request->host, request->loaded)))
        return true;
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "Your turn has changed since that was offered, so I did not play it.");
    show_draft(request, builder);
    return false;
}

/* Keeps the message, so that a short answer can complete it. */
static void leave_question_open(struct request *request, struct message_builder *builder,
                                const struct attempt *attempt)
{
    struct short_text example = clue_example(&attempt->state, &attempt->reading);
    if (strlen(request->rest) > LONGEST_BARE_MOVE) return;
    request->loaded->question = (struct open_question){request->rest, request->received};
    loaded_game_save(request->host, request->loaded);
    if (!example.text[0]) return;
    if (attempt->steps.count > attempt->kept)
        styled_add_typing(&builder->text, " Or just answer, as in `%s`, and all of it is played.",
                          example.text);
    else
        styled_add_typing(&builder->text, " A short answer will do, such as `%s`.", example.text);
}

static void refuse_attempt(struct request *request, const struct attempt *attempt)
{
    const struct loaded_game *loaded = request->loaded;
    struct message_builder *builder = refusal_new(request);
    if (attempt->has_surplus)
        narrate_surplus(&builder->text, &loaded->state, attempt->steps.items, attempt->steps.count);
    else
        narrate_reading(&builder->text, &attempt->state, &attempt->reading,
                        attempt->steps.count - attempt->kept);
    if (attempt_asks(attempt)) leave_question_open(request, builder, attempt);
    if (attempt_asks(attempt) && attempt->steps.count == attempt->kept && !is_previewed(loaded))
        offer_steps(request->host, builder, loaded, &attempt->state, attempt->reading.candidates,
                    attempt->reading.candidate_count);
    answer_with(request, builder);
}

static void drop_quotes(struct request *request)
{
    char *text = arena_string(host_arena(request->host), request->rest);
    for (char *at = text; (at = strpbrk(at, "\"'`"));)
        *at = ' ';
    request->rest = text;
}

static void move(struct request *request)
{
    drop_quotes(request);
    struct loaded_game *loaded = request->loaded;
    if (!expect_same_draft(request)) return;
    const char *completed = with_answer(host_arena(request->host), loaded, request->rest);
    if (completed) request->rest = completed;
    struct attempt attempt, again;
    if (!attempt_turn(&attempt, loaded, request->rest)) {
        if (attempt.kept == 0 || !attempt_afresh(&again, loaded, request->rest)) {
            refuse_attempt(request, &attempt);
            return;
        }
        attempt = again;
    }
    if (!game_mid_turn(&attempt.state) && !confirms_turns(request->host, request->sender.id)) {
        tell_turn(request->host, loaded, &attempt.steps, &request->origin, request->received);
        return;
    }
    loaded_game_drop_draft(loaded);
    loaded->draft = attempt.steps;
    loaded_game_save(request->host, loaded);
    show_draft(request, NULL);
}

static void confirm(struct request *request)
{
    struct loaded_game *loaded = request->loaded;
    if (!expect_same_draft(request)) return;
    if (is_previewed(loaded))
        tell_turn(request->host, loaded, &loaded->draft, &request->origin, request->received);
    else if (loaded->draft.count > 0)
        refuse(request, "Your turn is not finished yet. {moves} lists what can come next.");
    else
        refuse(request, "No turn waits to be confirmed. Send your move first.");
}

static void undo(struct request *request)
{
    struct loaded_game *loaded = request->loaded;
    bool has_draft = loaded->game.to_act == request->seat && loaded->draft.count > 0;
    if (!has_draft) {
        refuse(
            request,
            loaded->variant->dice > 0
                ? "You have no unfinished turn to undo, and a finished one stands in a game with dice."
                : "You have no unfinished turn to undo. To have a finished one back, ask for a {takeback}.");
        return;
    }
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "Undone: ");
    narrate_steps(&builder->text, &loaded->state, loaded->draft.items, loaded->draft.count);
    styled_add(&builder->text, ".");
    loaded_game_drop_draft(loaded);
    loaded_game_save(request->host, loaded);
    show_draft(request, builder);
}

static void pick(struct request *request)
{
    const char *picked = take_word(request);
    answer_with(request, draft_message(request, answer_new(request), picked ? picked : ""));
}

static void suggest_step(struct request *request, struct suggestions *found, const struct game_state *state,
                         const char *before, struct step step)
{
    struct buffer label = {.arena = host_arena(request->host)};
    struct short_text san = step_san(state, step);
    bool has_same_start = after_prefix_any_case(san.text, found->typed) ||
                          after_prefix_any_case(step_text(step).text, found->typed);
    buffer_format(&label, "%s%s · ", before, san.text);
    narrate_step_plainly(&label, state, step);
    struct suggestions unfiltered = *found;
    if (has_same_start) unfiltered.typed = "";
    suggest(request, &unfiltered, label.data, arena_format(label.arena, "%s%s", before, san.text));
    found->count = unfiltered.count;
}

/* Completes the last word, after whatever steps come before it. */
static void suggest_steps(struct request *request, struct suggestions *found)
{
    if (!choose_quietly(request)) return;
    const struct loaded_game *loaded = request->loaded;
    struct attempt attempt;
    const char *space = strrchr(found->typed, ' ');
    const char *before =
        arena_bytes(host_arena(request->host), found->typed, space ? (size_t)(space - found->typed) + 1 : 0);
    bool has_steps = attempt_turn(&attempt, loaded, before);
    if (has_steps && !game_mid_turn(&attempt.state)) suggest(request, found, before, before);
    if (has_steps ? !game_mid_turn(&attempt.state) : attempt.reading.type != READ_END) return;

    found->typed += strlen(before);
    struct steps steps = legal_steps(&attempt.state);
    for (size_t i = 0; i < steps.count && found->count < MOST_SUGGESTED; i++)
        suggest_step(request, found, &attempt.state, before, steps.items[i]);
    free(steps.items);
}

const struct command turn_commands[] = {
    {
        {"move", "move", "Play a move, or several steps of a turn",
         OPTIONS(GAME_OPTION,
                 {"steps", "Such as Nf3 or e2e4", OPTION_TEXT, .required = true, .completes = true})},
        .usage = "STEPS",
        .detail = "Write Nf3, e2e4, O-O, e8=Q or knight to f3. When it is your turn, the move alone is "
                  "enough; in a correspondence game it must then be a reply to the game, in its thread or in "
                  "a direct chat. A turn of several steps may come in one message or one by one.",
        .topic = TOPIC_TURNS,
        .target = TARGET_MY_TURN,
        .run = move,
        .suggest = suggest_steps,
    },
    {
        {"undo", "chess undo", "Drop the steps of a turn that is not finished", OPTIONS(GAME_OPTION)},
        .topic = TOPIC_TURNS,
        .target = TARGET_PLAYING,
        .run = undo,
    },
    {
        {"confirm", "chess confirm", "Send the turn that you have previewed", OPTIONS(GAME_OPTION)},
        .detail = "Turns are previewed after set confirm on.",
        .topic = TOPIC_TURNS,
        .target = TARGET_MY_TURN,
        .run = confirm,
    },
    {
        {"pick", NULL, "Show one piece's moves, to tap", NULL},
        .usage = "[SQUARE]",
        .target = TARGET_MY_TURN,
        .run = pick,
    },
    {.spec.name = NULL},
};
