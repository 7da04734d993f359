#include "daemon/chat/output/pgn_archive.h"

#include <inttypes.h>

#include "common/log.h"
#include "common/strings.h"
#include "daemon/chat/output/move_lists.h"
#include "daemon/host/people/preferences.h"
#include "daemon/record/pgn.h"
#include "storage/tables/past_games.h"

enum { GAMES_A_JOB = 25, RECORD_BYTES_A_JOB = 64 << 10, FILE_BYTES = 512 << 10, JOB_COST = 100 };

/* A job's detail begins with this, and its games follow. Its result is `pgn` with them added. */
struct progress {
    struct origin origin;
    const char *person, *channel;
    int64_t before; /* where the next job starts; 0 in the last */
    uint32_t files_sent;
    const char *pgn; /* not yet sent */
};

static struct progress unpack_progress(struct unpacker *in)
{
    struct progress progress = {.origin = origin_unpack(in)};
    progress.person = unpack_text(in);
    progress.origin.sender.id = progress.person;
    progress.channel = unpack_text(in);
    progress.before = (int64_t)unpack_u64(in);
    progress.files_sent = unpack_u32(in);
    progress.pgn = unpack_text(in);
    return progress;
}

static void pack_game(struct host *host, struct buffer *out, int64_t number)
{
    struct game_row game;
    if (!game_find(host->db, number, &game) || game.state.length == 0) return;
    struct buffer record = record_stored(host->db, &game);
    pack_text(out, pgn_event_of(&game));
    pack_bytes(out, buffer_bytes(&record));
}

static void queue_next(struct host *host, int64_t subject, struct progress progress)
{
    struct past_games past = past_games_of(host->db, progress.person, progress.before, GAMES_A_JOB);
    struct buffer games = {.arena = host_arena(host)}, detail = {.arena = host_arena(host)};
    size_t next = 0;
    for (; next < past.count && games.length < RECORD_BYTES_A_JOB; next++)
        if (progress.channel
                ? same_text(past.items[next].channel, progress.channel)
                : channel_is_in_reach(host, past.items[next].channel, progress.origin.venue.channel))
            pack_game(host, &games, past.items[next].game);
    bool is_last = next == past.count && past.count < GAMES_A_JOB;
    origin_pack(&detail, &progress.origin);
    pack_text(&detail, progress.person);
    pack_text(&detail, progress.channel);
    pack_u64(&detail, is_last ? 0 : (uint64_t)past.items[next - 1].closed);
    pack_u32(&detail, progress.files_sent);
    pack_text(&detail, progress.pgn);
    buffer_add(&detail, buffer_text(&games), games.length);
    job_add(host->db, &(struct job){.kind = PGN_ARCHIVE_JOB,
                                    .subject = subject,
                                    .detail = buffer_bytes(&detail),
                                    .owner = progress.person,
                                    .cost = JOB_COST});
}

bool pgn_archive_order(struct host *host, const char *person, const char *channel, int64_t newest,
                       const struct origin *origin)
{
    if (job_exists(host->db, PGN_ARCHIVE_JOB, newest)) return false;
    queue_next(host, newest, (struct progress){*origin, person, channel, INT64_MAX, 0, ""});
    return true;
}

void pgn_archive_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    struct unpacker in = {.rest = job->detail};
    const char *earlier = unpack_progress(&in).pgn;
    if (earlier) buffer_add_text(result, earlier);
    while (in.rest.length > 0 && !in.damaged && !atomic_load(abandoned)) {
        struct pgn_labels labels = {.event = unpack_text(&in)};
        struct record record;
        struct problem problem;
        if (!record_read(unpack_bytes(&in), &record, &problem) ||
            !pgn_write(result, &record, labels, &problem))
            log_warning("game %" PRId64 " is left out of a player's PGN: %s", record.header.game,
                        problem.text);
        record_free(&record);
    }
}

static void send_file(struct host *host, struct progress *progress)
{
    uint32_t part = ++progress->files_sent;
    bool is_whole = part == 1 && !progress->before;
    struct message_builder *builder = message_new(host, 0);
    builder->is_private = true;
    const char *template = !*progress->pgn ? TEMPLATE("No more of your finished games have moves to show.")
                           : is_whole      ? TEMPLATE("Your finished games, as PGN, newest first.")
                           : progress->before
                               ? TEMPLATE("Your finished games, as PGN: part {part}. More follow.")
                               : TEMPLATE("Your finished games, as PGN: part {part}, the last.");
    say(&builder->text, WORDS_FROM(template, NUMBER("part", part)));
    if (progress->channel && !progress->before)
        say(&builder->text, WORDS("That covers this channel. In a direct chat I send them all."));
    if (*progress->pgn)
        builder->file = (struct file){
            .contents = bytes_of_text(progress->pgn),
            .name = is_whole ? "games.pgn" : arena_format(host_arena(host), "games-%" PRIu32 ".pgn", part),
            .media_type = "application/vnd.chess-pgn",
        };
    send_answer(host, builder, &progress->origin);
    progress->pgn = "";
}

void pgn_archive_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct unpacker in = {.rest = job->detail};
    struct progress progress = unpack_progress(&in);
    if (in.damaged) return;
    progress.pgn = result.length ? arena_bytes(host_arena(host), result.data, result.length) : "";
    if (!progress.before || result.length >= FILE_BYTES) send_file(host, &progress);
    if (progress.before) queue_next(host, job->subject, progress);
}
