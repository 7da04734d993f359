/* Making a turn: typed or tapped, whole or as a draft. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/step_questions.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/game_refusals.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/turns.h"
#include "daemon/text/narration/narration.h"
#include "daemon/text/narration/step_lists.h"

static const char *draft_words(struct host *host, const struct loaded_game *loaded)
{
    return steps_words(host_arena(host), &loaded->state, loaded->draft.items, loaded->draft.count);
}

static void add_preview(struct request *request, struct message_builder *builder)
{
    const struct loaded_game *loaded = request->loaded;
    int64_t number = loaded->game.number;
    say_line(&builder->text,
             WORDS("Preview for {player}: {steps}. It counts once you <confirm #{game}>.",
                   PERSON("player", &request->sender), STYLED("steps", draft_words(request->host, loaded)),
                   NUMBER("game", number)));
    say_typing(&builder->text, WORDS("To choose again, send another move or <undo>."));
    message_add_button(builder, ACTION_GOOD, WORDS_IN("button", "Confirm"), "confirm #%" PRId64 " ^%s",
                       number, position_tag(request->host, loaded));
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
    if (draft_is_whole_turn(loaded)) {
        add_preview(request, builder);
    } else {
        message_break_line(builder);
        if (loaded->draft.count > 0)
            narrate_draft(&builder->text, &players, &loaded->state, loaded->draft.items, loaded->draft.count);
        else
            narrate_prompt(&builder->text, &players, &state, false);
        selected = offer_next_taps(host, builder, loaded, &state, picked);
    }
    if (loaded->draft.count > 0)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Undo"), "undo #%" PRId64 " ^%" PRId64,
                           loaded->game.number, loaded->game.revision);
    message_set_scene(host, builder, scene_of_draft(host, loaded, selected), request->sender.id,
                      request->origin.venue.channel);
    builder->is_private = true;
    builder->revision = loaded->game.revision;
    /* A private message is its own network's to update. A crowd's slot holds its tally. */
    if (!request->origin.token && !game_is_put_to_vote(&loaded->game))
        builder->slot = draft_slot(host, loaded->game.number, loaded->game.revision);
    return builder;
}

static void show_draft(struct request *request, struct message_builder *builder)
{
    answer_with(request, draft_message(request, builder ? builder : answer_new(request), ""));
}

/* A button from an earlier state of the draft gets the present one. */
static bool expect_same_draft(struct request *request)
{
    const struct actor *actor = request_actor(request);
    struct host_result result = game_check(request->host, request->loaded, actor, NEED_SAME_DRAFT);
    if (!host_refused(result)) return true;
    struct message_builder *builder = answer_new(request);
    add_game_refusal(builder, result.refusal.game, actor, request->command->spec.name);
    show_draft(request, builder);
    return false;
}

/* Keeps the message, so that a short answer can complete it. */
static void leave_question_open(struct request *request, struct message_builder *builder,
                                const struct attempt *attempt)
{
    const char *example = clue_example(host_arena(request->host), &attempt->state, &attempt->reading);
    if (strlen(request->rest) > LONGEST_BARE_MOVE) return;
    respond(request,
            host_keep_question(request->host, request->loaded, request_actor(request), request->rest));
    if (!example) return;
    const char *template = attempt->steps.count > attempt->kept
                               ? TEMPLATE("Or just answer, as in `{example}`, and all of it is played.")
                               : TEMPLATE("A short answer will do, such as `{example}`.");
    say_typing(&builder->text, WORDS_FROM(template, STYLED("example", example)));
}

static void refuse_attempt(struct request *request, const struct attempt *attempt)
{
    const struct loaded_game *loaded = request->loaded;
    struct message_builder *builder = refusal_new(request);
    if (attempt->reading.type == READ_OFFER) {
        ask_which_step(request, builder, request->rest, &attempt->state, &attempt->reading);
        answer_with(request, builder);
        return;
    }
    add_attempt_fault(&builder->text, request, &loaded->state, attempt);
    if (attempt_asks(attempt)) leave_question_open(request, builder, attempt);
    if (attempt_asks(attempt) && attempt->steps.count == attempt->kept && !draft_is_whole_turn(loaded))
        offer_steps(request->host, builder, loaded, &attempt->state, attempt->reading.candidates,
                    attempt->reading.candidate_count);
    answer_with(request, builder);
}

static void move(struct request *request)
{
    struct loaded_game *loaded = request->loaded;
    if (!expect_same_draft(request)) return;
    request->rest =
        tidied_steps(host_arena(request->host), loaded, request->rest, alphabets_for(request, loaded));
    struct attempt attempt, again;
    if (!attempt_turn(&attempt, loaded, request->rest, alphabets_for(request, loaded))) {
        if (attempt.kept == 0 ||
            !attempt_afresh(&again, loaded, request->rest, alphabets_for(request, loaded))) {
            refuse_attempt(request, &attempt);
            return;
        }
        attempt = again;
    }
    bool is_taken =
        respond(request, host_play_turn(request->host, loaded, request_actor(request), &attempt.steps));
    if (is_taken && loaded->draft.count > 0) show_draft(request, NULL);
}

static void confirm(struct request *request)
{
    if (expect_same_draft(request))
        respond(request, host_confirm_turn(request->host, request->loaded, request_actor(request)));
}

static void undo(struct request *request)
{
    const char *steps = draft_words(request->host, request->loaded);
    if (!respond(request, host_undo_draft(request->host, request->loaded, request_actor(request)))) return;
    struct message_builder *builder = answer_new(request);
    say(&builder->text, WORDS("Undone: {steps}.", STYLED("steps", steps)));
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
    const struct alphabets *alphabets = alphabets_for(request, request->loaded);
    const char *san = san_words(label.arena, state, step);
    const char *shown = plain_words(label.arena, found->language, san);
    bool has_same_start = after_name(shown, found->typed, strlen(found->typed)) ||
                          after_prefix_any_case(step_text(step).text, found->typed);
    buffer_format(&label, "%s%s · ", before, shown);
    narrate_step_plainly(&label, state, step);
    struct suggestions unfiltered = *found;
    if (has_same_start) unfiltered.typed = "";
    /* To someone who is shown two sets of letters, only the referee's form has one meaning. */
    bool is_plain = !alphabets || alphabets->letters[0] == alphabets->letters[1];
    suggest(request, &unfiltered, label.data,
            arena_format(label.arena, "%s%s", before, is_plain ? shown : step_text(step).text));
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
    bool has_steps = attempt_turn(&attempt, loaded, before, alphabets_for(request, loaded));
    if (has_steps && !game_mid_turn(&attempt.state)) suggest(request, found, before, before);
    if (has_steps ? !game_mid_turn(&attempt.state) : attempt.reading.type != READ_END) return;

    found->typed += strlen(before);
    struct steps steps = legal_steps(&attempt.state);
    for (size_t i = 0; i < steps.count && found->count < found->most; i++)
        suggest_step(request, found, &attempt.state, before, steps.items[i]);
    free(steps.items);
}

const struct command turn_commands[] = {
    {
        {"move", "move", TEMPLATE("Play a move, or several steps of a turn"),
         OPTIONS(GAME_OPTION, {"steps", TEMPLATE("Such as Nf3 or e2e4"), OPTION_TEXT, .required = true,
                               .completes = true})},
        .usage = TEMPLATE("STEPS"),
        .detail = TEMPLATE(
            "Write Nf3, e2e4, O-O, e8=Q or knight to f3. When it is your turn, the move alone is "
            "enough; in a correspondence game it must then be a reply to the game, in its thread or in "
            "a direct chat. A turn of several steps may come in one message or one by one."),
        .topic = TOPIC_TURNS,
        .target = TARGET_MY_TURN,
        .run = move,
        .suggest = suggest_steps,
    },
    {
        {"undo", "chess undo", TEMPLATE("Drop the steps of a turn that is not finished"),
         OPTIONS(GAME_OPTION)},
        .topic = TOPIC_TURNS,
        .target = TARGET_PLAYING,
        .run = undo,
    },
    {
        {"confirm", "chess confirm", TEMPLATE("Send the turn that you have previewed"), OPTIONS(GAME_OPTION)},
        .detail = TEMPLATE("Turns are previewed after set confirm on."),
        .topic = TOPIC_TURNS,
        .target = TARGET_MY_TURN,
        .run = confirm,
    },
    {
        {"pick", NULL, TEMPLATE("Show one piece's moves, to tap"), NULL},
        .usage = TEMPLATE("[SQUARE]"),
        .target = TARGET_MY_TURN,
        .run = pick,
    },
    {.spec.name = NULL},
};
