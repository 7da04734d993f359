/* Making a turn: typed or tapped, whole or as a draft. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/host/people/preferences.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/text/narration/words.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/timekeeping.h"

static void add_preview(struct request *request, struct post *post)
{
    const struct sitting *sitting = request->sitting;
    int64_t number = sitting->game.number;
    post_line(post, "Preview for %p: ", &request->sender);
    narrate_steps(&post->text, &sitting->state, sitting->draft.items, sitting->draft.count);
    styled_add(&post->text, ". It counts once you {confirm #%" PRId64 "}.", number);
    styled_add_typing(&post->text, " To choose again, send another move or {undo}.");
    post_button(post, ACTION_GOOD, "Confirm", "confirm #%" PRId64 " ^%s", number,
                draft_guard(request->host, sitting));
}

/* The turn as it stands, with what to tap next, for the player alone. `picked` is a start on a step, or "".
 */
static struct post *draft_post(struct request *request, struct post *post, const char *picked)
{
    struct host *host = request->host;
    const struct sitting *sitting = request->sitting;
    struct players players = players_of(&sitting->game);
    struct game_state state = sitting_after_draft(sitting, NULL);
    uint64_t selected = 0;
    if (is_previewed(sitting)) {
        add_preview(request, post);
    } else {
        post_break(post);
        if (sitting->draft.count > 0)
            narrate_draft(&post->text, &players, &sitting->state, sitting->draft.items, sitting->draft.count);
        else
            narrate_prompt(&post->text, &players, &state, false);
        if (!*picked && request->message->kind == INCOMING_ACTION) picked = forced_pick(host, &state);
        selected = offer_next_taps(host, post, sitting, &state, picked);
    }
    if (sitting->draft.count > 0)
        post_button(post, ACTION_PLAIN, "Undo", "undo #%" PRId64 " ^%" PRId64, sitting->game.number,
                    sitting->game.stamp);
    post_scene(host, post, scene_of_draft(host, sitting, selected), request->sender.id,
               request->cause.venue.channel);
    post->is_private = true;
    /* A private message is its own network's to update. */
    if (!request->cause.token) post->slot = draft_slot(host, sitting->game.number, sitting->game.stamp);
    return post;
}

static void show_draft(struct request *request, struct post *post)
{
    answer_with(request, draft_post(request, post ? post : answer_new(request), ""));
}

static bool expect_same_draft(struct request *request)
{
    if (!request->guard || same_text(request->guard, draft_guard(request->host, request->sitting)))
        return true;
    struct post *post = answer_new(request);
    post_line(post, "Your turn has changed since that was offered, so I did not play it.");
    show_draft(request, post);
    return false;
}

/* Keeps the message, so that a short answer can complete it. */
static void leave_question_open(struct request *request, struct post *post, const struct attempt *attempt)
{
    struct short_text example = clue_example(&attempt->state, &attempt->reading);
    if (strlen(request->rest) > LONGEST_BARE_MOVE) return;
    request->sitting->question = (struct open_question){request->rest, request->received};
    sitting_save(request->host, request->sitting);
    if (!example.text[0]) return;
    if (attempt->steps.count > attempt->kept)
        styled_add_typing(&post->text, " Or just answer, as in `%s`, and all of it is played.", example.text);
    else
        styled_add_typing(&post->text, " A short answer will do, such as `%s`.", example.text);
}

static void refuse_attempt(struct request *request, const struct attempt *attempt)
{
    const struct sitting *sitting = request->sitting;
    struct post *post = refusal_new(request);
    if (attempt->has_surplus)
        narrate_surplus(&post->text, &sitting->state, attempt->steps.items, attempt->steps.count);
    else
        narrate_reading(&post->text, &attempt->state, &attempt->reading,
                        attempt->steps.count - attempt->kept);
    if (attempt_asks(attempt)) leave_question_open(request, post, attempt);
    if (attempt_asks(attempt) && attempt->steps.count == attempt->kept && !is_previewed(sitting))
        offer_steps(request->host, post, sitting, &attempt->state, attempt->reading.candidates,
                    attempt->reading.candidate_count);
    answer_with(request, post);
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
    struct sitting *sitting = request->sitting;
    if (!expect_same_draft(request)) return;
    const char *completed = with_answer(host_arena(request->host), sitting, request->rest);
    if (completed) request->rest = completed;
    struct attempt attempt, again;
    if (!attempt_turn(&attempt, sitting, request->rest)) {
        if (attempt.kept == 0 || !attempt_afresh(&again, sitting, request->rest)) {
            refuse_attempt(request, &attempt);
            return;
        }
        attempt = again;
    }
    if (!game_mid_turn(&attempt.state) && !confirms_turns(request->host, request->sender.id)) {
        tell_turn(request->host, sitting, &attempt.steps, &request->cause, request->received);
        return;
    }
    sitting_drop_draft(sitting);
    sitting->draft = attempt.steps;
    sitting_save(request->host, sitting);
    show_draft(request, NULL);
}

static void confirm(struct request *request)
{
    struct sitting *sitting = request->sitting;
    if (!expect_same_draft(request)) return;
    if (is_previewed(sitting))
        tell_turn(request->host, sitting, &sitting->draft, &request->cause, request->received);
    else if (sitting->draft.count > 0)
        refuse(request, "Your turn is not finished yet. {moves} lists what can come next.");
    else
        refuse(request, "No turn waits to be confirmed. Send your move first.");
}

static void undo(struct request *request)
{
    struct sitting *sitting = request->sitting;
    bool has_draft = sitting->game.to_act == request->seat && sitting->draft.count > 0;
    if (!has_draft) {
        refuse(
            request,
            sitting->variant->dice > 0
                ? "You have no unfinished turn to undo, and a finished one stands in a game with dice."
                : "You have no unfinished turn to undo. To have a finished one back, ask for a {takeback}.");
        return;
    }
    struct post *post = answer_new(request);
    post_line(post, "Undone: ");
    narrate_steps(&post->text, &sitting->state, sitting->draft.items, sitting->draft.count);
    styled_add(&post->text, ".");
    sitting_drop_draft(sitting);
    sitting_save(request->host, sitting);
    show_draft(request, post);
}

static void pick(struct request *request)
{
    const char *picked = take_word(request);
    answer_with(request, draft_post(request, answer_new(request), picked ? picked : ""));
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
    const struct sitting *sitting = request->sitting;
    struct attempt attempt;
    const char *space = strrchr(found->typed, ' ');
    const char *before =
        arena_bytes(host_arena(request->host), found->typed, space ? (size_t)(space - found->typed) + 1 : 0);
    bool has_steps = attempt_turn(&attempt, sitting, before);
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
