/* Turns are counted in halves: the first player's move N is half 2N, and the reply 2N + 1. */
#include "daemon/chat/output/earlier_position.h"

#include <inttypes.h>

#include "common/log.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/looks.h"
#include "daemon/record/replayer.h"
#include "daemon/render/drawing.h"
#include "daemon/text/narration/narration.h"
#include "rules/fen.h"

enum { TURNS_PER_MILLISECOND = 10 };

void position_order(struct host *host, const struct game_row *game, int move, bool is_reply,
                    const char *viewer, const struct origin *origin)
{
    struct looks looks = looks_for(host, viewer, origin->venue.channel);
    struct players players = players_of(game);
    struct buffer record = record_stored(host->db, game), detail = {.arena = host_arena(host)};
    origin_pack(&detail, origin);
    pack_text(&detail, looks.look);
    pack_u32(&detail, (uint32_t)(2 * move + is_reply));
    pack_u8(&detail, (uint8_t)looks.theme);
    pack_u8(&detail, (uint8_t)fixed_orientation(game, viewer, looks));
    pack_text(&detail, players.people[0].name);
    pack_text(&detail, players.people[1].name);
    pack_bytes(&detail, buffer_bytes(&record));
    job_add(host->db, &(struct job){.kind = POSITION_JOB,
                                    .subject = game->number,
                                    .detail = buffer_bytes(&detail),
                                    .owner = viewer,
                                    .cost = 1 + game->revision / TURNS_PER_MILLISECOND});
}

struct search {
    int first, wanted; /* halves */
    struct game_state state;
    struct scene scene;
    struct buffer steps;
};

static void note_play(const struct replayed *replayed, void *context)
{
    struct search *search = context;
    const struct play *play = replayed->play;
    int half = search->first + replayed->before->turns;
    if (half > search->wanted) return;
    search->state = *replayed->after;
    if (half < search->wanted) return;
    scene_add_events(&search->scene, replayed->events);
    if (play->kind == PLAY_TURN)
        narrate_steps(&search->steps, replayed->before, play->steps, play->step_count);
}

/* The result is the first half, the last, the one that is shown, its steps and its drawing. A half before the
 * first is the start. */
static bool find_position(struct buffer *result, const struct record *record, int wanted,
                          const struct scene_options *options, struct problem *problem)
{
    struct replayer replayer;
    replayer_begin(&replayer, record);
    int first = 2 * fen_move_number(record->header.fen) + (game_player(&replayer.state) == 2);
    struct search search = {.first = first, .wanted = wanted, .state = replayer.state};
    bool replays = replayer_run(&replayer, note_play, &search, problem);
    if (replays) {
        int last = first + replayer.state.turns - 1;
        struct buffer drawing = {0};
        scene_update(&search.scene, &search.state, options);
        drawing_add_board(&drawing, &search.scene);
        pack_u32(result, (uint32_t)first);
        pack_u32(result, (uint32_t)last);
        pack_u32(result, (uint32_t)(wanted < first ? first - 1 : wanted));
        pack_text(result, buffer_text(&search.steps));
        pack_bytes(result, buffer_bytes(&drawing));
        buffer_free(&drawing);
    }
    buffer_free(&search.steps);
    replayer_end(&replayer);
    return replays;
}

void position_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    (void)abandoned;
    struct unpacker in = {.rest = job->detail};
    origin_unpack(&in);
    unpack_text(&in);
    int wanted = (int)unpack_u32(&in);
    struct scene_options options = {.theme = unpack_u8(&in) % THEME_COUNT};
    options.orientation = unpack_u8(&in) == FACING_BLACK ? FACING_BLACK : FACING_WHITE;
    for (size_t i = 0; i < COUNT_OF(options.names); i++)
        options.names[i] = unpack_text(&in);
    struct record record;
    struct problem problem;
    if (!record_read(unpack_bytes(&in), &record, &problem) ||
        !find_position(result, &record, wanted, &options, &problem))
        log_error("Game %" PRId64 " does not replay: %s", job->subject, problem.text);
    record_free(&record);
}

static void add_neighbour(struct message_builder *builder, const struct sentence *label, uint32_t half)
{
    message_add_button(builder, ACTION_PLAIN, label, "board #%" PRId64 " move %" PRIu32 "%s", builder->game,
                       half / 2, half % 2 ? " black" : "");
}

void position_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct unpacker asked = {.rest = job->detail}, in = {.rest = result};
    struct origin origin = origin_unpack(&asked);
    origin.sender.id = job->owner;
    uint32_t first = unpack_u32(&in), last = unpack_u32(&in), shown = unpack_u32(&in);
    const char *steps = unpack_text(&in);
    struct bytes drawing = unpack_bytes(&in);
    struct message_builder *builder = message_new(host, job->subject);
    const char *template =
        in.damaged      ? TEMPLATE("I could not replay #{game}. The operator's log says why.")
        : shown > last  ? TEMPLATE("Game #{game} has not got so far. <history #{game}> lists its moves.")
        : shown < first ? TEMPLATE("Game #{game} as it began.")
        : !*steps       ? TEMPLATE("Game #{game} after a turn with no move, at move {move}.")
        : shown % 2     ? TEMPLATE("Game #{game} after {move}… {steps}.")
                        : TEMPLATE("Game #{game} after {move}. {steps}.");
    say(&builder->text, WORDS_FROM(template, NUMBER("game", job->subject), NUMBER("move", shown / 2),
                                   STYLED("steps", steps)));
    if (!in.damaged && shown <= last) {
        say(&builder->text, WORDS("<board #{game}> shows it as it is now.", NUMBER("game", job->subject)));
        if (shown >= first) add_neighbour(builder, WORDS_IN("button", "Earlier"), shown - 1);
        if (shown < last) add_neighbour(builder, WORDS_IN("button", "Later"), shown + 1);
        builder->look = unpack_text(&asked);
        buffer_add(&builder->drawing, drawing.data, drawing.length);
    }
    builder->is_private = true;
    send_answer(host, builder, &origin);
}
