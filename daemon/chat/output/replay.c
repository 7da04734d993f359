/* The job's detail is the cause, the theme, the orientation, both names, the record and the language's code.
 * Its result is the turn that the replay opens with (0 for the start) and the GIF, or nothing if the record
 * does not replay. */
#include "daemon/chat/output/replay.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/log.h"
#include "common/moment.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/looks.h"
#include "daemon/chat/output/replay_frames.h"
#include "daemon/render/animation.h"
#include "daemon/render/board.h"
#include "daemon/render/captions.h"

enum { MILLISECONDS_PER_TURN = 3 };

bool replay_order(struct host *host, const struct game_row *game, const char *viewer,
                  const struct origin *origin)
{
    if (job_exists(host->db, REPLAY_JOB, game->number)) return false;
    struct looks looks = looks_for(host, viewer, origin->venue.channel);
    struct players players = players_of(game);
    struct buffer record = record_stored(host->db, game), detail = {.arena = host_arena(host)};
    origin_pack(&detail, origin);
    pack_u8(&detail, (uint8_t)looks.theme);
    pack_u8(&detail, (uint8_t)fixed_orientation(game, viewer, looks));
    pack_text(&detail, players.people[0].name);
    pack_text(&detail, players.people[1].name);
    pack_bytes(&detail, buffer_bytes(&record));
    pack_text(&detail, language_code(language_of(host, origin->venue.channel)));
    job_add(host->db, &(struct job){.kind = REPLAY_JOB,
                                    .subject = game->number,
                                    .detail = buffer_bytes(&detail),
                                    .owner = viewer,
                                    .cost = game->revision * MILLISECONDS_PER_TURN});
    return true;
}

static bool read_frames(struct replay_frames *frames, const struct language **language, struct bytes detail,
                        struct problem *problem)
{
    struct unpacker in = {.rest = detail};
    origin_unpack(&in);
    struct scene_options options = {.theme = unpack_u8(&in) % THEME_COUNT};
    options.orientation = unpack_u8(&in) == FACING_BLACK ? FACING_BLACK : FACING_WHITE;
    for (size_t i = 0; i < COUNT_OF(options.names); i++)
        options.names[i] = unpack_text(&in);
    struct record record;
    bool is_whole = record_read(unpack_bytes(&in), &record, problem);
    /* A job that version 0.1.0 queued ends with the record. */
    *language = in.rest.length > 0 ? language_named(unpack_text(&in)) : NULL;
    if (is_whole && record.result_line) show_outcome(&options, record.header.variant, record.outcome);
    is_whole = is_whole && replay_frames_of(frames, &record, &options, problem);
    record_free(&record);
    return is_whole;
}

void replay_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    struct replay_frames frames;
    const struct language *language;
    struct problem problem;
    if (!read_frames(&frames, &language, job->detail, &problem)) {
        log_error("Game %" PRId64 " does not replay: %s", job->subject, problem.text);
        return;
    }
    pack_u16(result, (uint16_t)frames.first_turn);
    animate_scenes(frames.scenes, frames.count, language, result, abandoned);
    free(frames.scenes);
}

void replay_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct origin origin = origin_unpack(&(struct unpacker){.rest = job->detail});
    origin.sender.id = job->owner;
    struct unpacker in = {.rest = result};
    int first_turn = unpack_u16(&in);
    struct message_builder *builder = message_new(host, job->subject);
    if (in.damaged) {
        say_line(&builder->text, WORDS("I could not make a replay of #{game}. The operator's log says why.",
                                       NUMBER("game", job->subject)));
    } else {
        say_line(&builder->text, WORDS("Replay of #{game}.", NUMBER("game", job->subject)));
        const char *name = arena_format(host_arena(host), "game-%" PRId64 ".gif", job->subject);
        builder->file = (struct file){in.rest, name, "image/gif", SCENE_WIDTH, SCENE_HEIGHT};
    }
    if (first_turn > 0)
        say(&builder->text, WORDS("The whole game would make too large a file, so it opens at move {move}.",
                                  NUMBER("move", (first_turn + 1) / 2)));
    send_answer(host, builder, &origin);
}
