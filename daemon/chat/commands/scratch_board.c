#include "daemon/chat/commands/scratch_board.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/commands/table.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/step_questions.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/looks.h"
#include "daemon/text/narration/narration.h"
#include "daemon/text/narration/step_lists.h"

enum { LONGEST_LINE = 60 };

struct line {
    struct step steps[LONGEST_LINE];
    const char *sans[LONGEST_LINE]; /* kept, since working them out again is the costly part */
    size_t count;
};

/* Empty if it was for another game or position. */
static struct line stored_line(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    struct line line = {0};
    struct memo memo = {0};
    memo_find(request->host->db, memo_key_of(request, MEMO_SCRATCH_BOARD), &memo);
    struct unpacker in = {.rest = memo.detail};
    if ((int64_t)unpack_u64(&in) != game->number || (int64_t)unpack_u64(&in) != game->revision) return line;
    while (in.rest.length > 0 && line.count < LONGEST_LINE) {
        const char *step = unpack_text(&in);
        line.sans[line.count] = unpack_text(&in);
        if (in.damaged || !step || !step_parse(step, &line.steps[line.count++])) return (struct line){0};
    }
    return line;
}

static void store_line(const struct request *request, const struct line *line)
{
    struct buffer detail = {.arena = host_arena(request->host)};
    pack_u64(&detail, (uint64_t)request->loaded->game.number);
    pack_u64(&detail, (uint64_t)request->loaded->game.revision);
    for (size_t i = 0; i < line->count; i++) {
        pack_text(&detail, step_text(line->steps[i]).text);
        pack_text(&detail, line->sans[i]);
    }
    memo_store(request->host->db, memo_key_of(request, MEMO_SCRATCH_BOARD),
               (struct memo){.detail = buffer_bytes(&detail), .date = request->host->date});
}

void scratch_board_close(const struct request *request)
{
    memo_drop(request->host->db, memo_key_of(request, MEMO_SCRATCH_BOARD));
}

/* `last` gets the events of the last step, and may be NULL. */
static struct game_state state_after(const struct request *request, const struct line *line,
                                     struct rule_events *last)
{
    struct game_state state = request->loaded->state;
    for (size_t i = 0; i < line->count; i++)
        game_step_unchecked(&state, line->steps[i], NULL, i + 1 == line->count ? last : NULL);
    return state;
}

/* The step that could not be played, and the position that it was read in. */
struct stop {
    struct game_state state;
    struct reading reading;
};

/* On failure it gives the reason, and the line is spoilt. */
static const char *extend_line(const struct request *request, struct line *line, struct stop *stop)
{
    struct buffer why = {.arena = host_arena(request->host)};
    struct game_state state = state_after(request, line, NULL);
    size_t earlier = 0;
    const struct alphabets *alphabets = alphabets_for(request, request->loaded);
    for (const char *text = request->rest; !steps_at_end(text); earlier++) {
        if (line->count == LONGEST_LINE)
            return unworded(why.arena,
                            WORDS("A line holds at most {most} steps.", NUMBER("most", LONGEST_LINE)));
        if (game_needs(&state) != NEEDS_STEP)
            return UNWORDED(
                "The line cannot go so far: the game would be over, or the dice would be rolled.");
        struct reading reading = step_hear(&state, &text, alphabets);
        if (reading.type != READ_STEP) {
            *stop = (struct stop){state, reading};
            narrate_reading(&why, &state, reading_as_typed(request, &reading), earlier);
            return why.data;
        }
        line->sans[line->count] = arena_string(why.arena, step_san(&state, reading.step).text);
        game_step_unchecked(&state, line->steps[line->count++] = reading.step, NULL, NULL);
    }
    return NULL;
}

/* Steps go on from the line; or, if they cannot, begin another. `typed` is all that followed `try`. */
static bool take_steps(const struct request *request, const char *typed, struct line *line)
{
    struct line afresh = {0};
    bool had_steps = line->count > 0;
    struct stop stop = {0};
    const char *why = extend_line(request, line, &stop);
    if (!why) return true;
    if (had_steps && !reading_asks(&stop.reading) && !extend_line(request, &afresh, &(struct stop){0}))
        return *line = afresh, true;
    struct message_builder *builder = refusal_new(request);
    if (reading_asks(&stop.reading)) {
        ask_which_step(request, builder, typed, &stop.state, &stop.reading);
    } else {
        message_add_lines(builder, why);
        say_line(&builder->text, WORDS("The scratch board is as it was. Send <try> with the move in full."));
    }
    answer_with(request, builder);
    return false;
}

static void draw_line(const struct request *request, struct message_builder *builder, const struct line *line)
{
    struct host *host = request->host;
    const struct game_row *game = &request->loaded->game;
    const char *channel = request->origin.venue.channel;
    struct rule_events *last = arena_allocate(host_arena(host), 1, sizeof *last);
    struct game_state state = state_after(request, line, last);
    struct players players = players_of(game);
    struct scene_options options = {
        .names = {players.people[0].name, players.people[1].name},
        .orientation =
            fixed_orientation(game, request->sender.id, looks_for(host, request->sender.id, channel)),
    };
    struct scene *scene = scene_kept(host, (struct bytes){0});
    scene_build(scene, &state, last, &options);
    message_set_scene(host, builder, scene, request->sender.id, channel);
}

static void show_line(const struct request *request, const struct line *line)
{
    int64_t number = request->loaded->game.number;
    struct message_builder *builder = refusal_new(request);
    struct buffer sans = {.arena = host_arena(request->host)};
    for (size_t i = 0; i < line->count; i++)
        buffer_format(&sans, "%s%s", i ? " " : "", line->sans[i]);
    say(&builder->text,
        WORDS_FROM(line->count ? TEMPLATE("Scratch board for #{game}, after *{steps}*. Nothing here counts.")
                               : TEMPLATE("Scratch board for #{game}. Nothing here counts."),
                   NUMBER("game", number),
                   STYLED("steps", notation_words(sans.arena, &request->loaded->state, buffer_text(&sans)))));
    say_line(&builder->text,
             WORDS("<try MOVES> goes on, for either side. <try back> takes one step back, <try "
                   "reset> all, and <board #{game}> returns to the game.",
                   NUMBER("game", number)));
    if (line->count > 0) {
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Back"), "try #%" PRId64 " back",
                           number);
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Start again"), "try #%" PRId64 " reset",
                           number);
    }
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "The real board"), "board #%" PRId64, number);
    draw_line(request, builder, line);
    answer_with(request, builder);
}

static void try_steps(struct request *request)
{
    if (!is_in_private(request)) {
        refuse(
            request,
            WORDS("A scratch board is private, so I show one only in a direct chat or for a slash command."));
        return;
    }
    const char *typed = request->rest;
    struct line line = stored_line(request);
    if (take_one_of(request, CHOICES("reset", "clear", "again"))) line.count = 0;
    if (take_one_of(request, CHOICES("back", "undo")) && line.count > 0) line.count--;
    if (!take_steps(request, typed, &line)) return;
    store_line(request, &line);
    show_line(request, &line);
}

bool ask_which_board(const struct request *request)
{
    struct arena *arena = host_arena(request->host);
    struct memo memo;
    if (request->named || !memo_find(request->host->db, memo_key_of(request, MEMO_SCRATCH_BOARD), &memo))
        return false;
    struct game_row game;
    if (!game_find(request->host->db, (int64_t)unpack_u64(&(struct unpacker){.rest = memo.detail}), &game) ||
        (request->loaded && request->loaded->game.number != game.number))
        return false;
    struct message_builder *builder = message_new(request->host, game.number);
    struct question *question = question_new(request);
    say(&builder->text,
        WORDS("Is `{steps}` for your scratch board, or for game #{game} itself? Answer `try` or `play`.",
              TEXT("steps", quoted(request, request->rest)), NUMBER("game", game.number)));
    question_add(question, (struct answer){.word = "try",
                                           .command = arena_format(arena, "try #%" PRId64 " %s", game.number,
                                                                   request->rest),
                                           .label = UNWORDED_IN("button", "Try it")});
    question_add(question, (struct answer){.word = "play",
                                           .command = arena_format(arena, "move #%" PRId64 " %s", game.number,
                                                                   request->rest),
                                           .label = UNWORDED_IN("button", "Play it"),
                                           .game = &game});
    question_ask(question, builder);
    answer_with(request, builder);
    return true;
}

void redirect_undo_to_scratch_board(struct request *request)
{
    struct memo memo;
    if (!request->command || !same_text(request->command->spec.name, "undo") || request->named ||
        peek_word(request) || !memo_find(request->host->db, memo_key_of(request, MEMO_SCRATCH_BOARD), &memo))
        return;
    request->command = command_named("try");
    request->named = (int64_t)unpack_u64(&(struct unpacker){.rest = memo.detail});
    request->rest = "back";
}

const struct command scratch_commands[] = {
    {
        {"try", "player try", TEMPLATE("Play out a line on a private scratch board"),
         OPTIONS(GAME_OPTION, {"moves", TEMPLATE("Such as: e4 e5 Nf3"), OPTION_TEXT, .lead = ""})},
        .usage = TEMPLATE("[MOVES | back | reset]"),
        .detail =
            TEMPLATE("Send it in a direct chat or as a slash command. You move for both sides, up to the "
                     "next roll. Nothing counts, and no engine judges it."),
        .aliases = "analyse, analyze",
        .topic = TOPIC_TURNS,
        .target = TARGET_WATCHED,
        .run = try_steps,
    },
    {.spec.name = NULL},
};
