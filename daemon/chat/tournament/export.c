/* `tournament export`. The games are sent a parcel at a time: the host thread signs a parcel's records, and a
 * worker replays them into PGN and packs them. So no file outgrows what a network takes, and play goes on. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/log.h"
#include "common/strings.h"
#include "common/zip.h"
#include "daemon/chat/tournament/handlers.h"
#include "daemon/chat/tournament/selection.h"
#include "daemon/chat/tournament/tournament.h"
#include "daemon/chat/tournament/words.h"
#include "daemon/record/pgn.h"
#include "daemon/tournament/games.h"
#include "daemon/tournament/trf.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"

enum { PARCEL_BYTES = 4 << 20, PARCEL_GAMES = 500, EXPORT_RANK = 0 };

/* A job's detail begins with this, and its games follow. */
struct parcel {
    struct origin origin;
    const char *name;
    uint32_t number;       /* from 1 */
    uint32_t next_fixture; /* the index that the next parcel starts at; 0 in the last */
};

static struct parcel unpack_parcel(struct unpacker *in)
{
    struct parcel parcel = {.origin = origin_unpack(in)};
    parcel.name = unpack_text(in);
    parcel.number = unpack_u32(in);
    parcel.next_fixture = unpack_u32(in);
    return parcel;
}

static void pack_game(struct buffer *out, const struct contest *contest, const struct fixture *fixture)
{
    struct loaded_game loaded = {0};
    if (!game_find(contest->host->db, fixture->game, &loaded.game)) return;
    struct buffer proof = loaded_game_proof(contest->host, &loaded);
    pack_u64(out, (uint64_t)fixture->game);
    pack_text(out, arena_format(out->arena, "%d.%d", fixture->round, fixture->board));
    pack_u8(out, game_has_begun(&loaded.game));
    pack_bytes(out, buffer_bytes(&proof));
}

static void send_parcel(const struct contest *contest, const struct origin *origin, uint32_t number,
                        int first)
{
    const struct event *event = &contest->event;
    struct buffer games = {.arena = event->arena}, detail = {.arena = event->arena};
    int next = first;
    for (int count = 0; next < event->fixture_count; next++) {
        if (event->fixtures[next].game == 0) continue;
        if (count++ == PARCEL_GAMES || games.length > PARCEL_BYTES) break;
        pack_game(&games, contest, &event->fixtures[next]);
    }
    if (games.length == 0) return;
    origin_pack(&detail, origin);
    pack_text(&detail, contest->it.name);
    pack_u32(&detail, number);
    pack_u32(&detail, next < event->fixture_count ? (uint32_t)next : 0);
    buffer_add(&detail, games.data, games.length);
    job_add(contest->host->db,
            &(struct job){.kind = EXPORT_JOB, .subject = contest->it.number, .detail = buffer_bytes(&detail)},
            EXPORT_RANK);
}

/* One that does not replay is still sent as a record. */
static void add_pgn(struct buffer *pgn, int64_t game, struct bytes text, struct pgn_labels labels)
{
    struct record record;
    struct problem problem;
    if (!record_read(text, &record, &problem) || !pgn_write(pgn, &record, labels, &problem))
        log_warning("game %" PRId64 " is left out of its tournament's PGN: %s", game, problem.text);
    record_free(&record);
}

void export_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    struct unpacker in = {.rest = job->detail};
    struct parcel parcel = unpack_parcel(&in);
    struct buffer pgn = {0};
    struct zip zip = {0};
    while (in.rest.length > 0 && !in.damaged && !atomic_load(abandoned)) {
        int64_t game = (int64_t)unpack_u64(&in);
        const char *round = unpack_text(&in);
        bool has_begun = unpack_u8(&in);
        struct bytes record = unpack_bytes(&in);
        char *name = format_string("game-%" PRId64 ".txt", game);
        zip_add(&zip, name, record);
        free(name);
        if (has_begun) add_pgn(&pgn, game, record, (struct pgn_labels){parcel.name, round});
    }
    pack_text(result, buffer_text(&pgn));
    zip_finish(&zip, result);
    buffer_free(&pgn);
}

static void send_file(const struct contest *contest, const struct origin *origin, struct file file,
                      const char *what)
{
    struct message_builder *builder = message_new(contest->host, 0);
    builder->file = file;
    builder->file.name = arena_format(contest->event.arena, "%s%s", file_stem(contest), file.name);
    message_add_line(builder, "*%s*: ", contest->it.name);
    buffer_add_text(&builder->text, what);
    send_answer(contest->host, builder, origin);
}

void export_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct arena *arena = host_arena(host);
    struct unpacker asked = {.rest = job->detail}, made = {.rest = result};
    struct parcel parcel = unpack_parcel(&asked);
    const char *pgn = unpack_text(&made);
    const struct contest *contest = contest_load(host, job->subject);
    if (!contest || !pgn || asked.damaged) return;
    bool is_whole = parcel.number == 1 && parcel.next_fixture == 0;
    const char *suffix = is_whole ? "" : arena_format(arena, "-%" PRIu32, parcel.number);
    const char *part = is_whole ? "" : arena_format(arena, ", part %" PRIu32, parcel.number);
    if (*pgn)
        send_file(contest, &parcel.origin,
                  (struct file){bytes_of_text(pgn), arena_format(arena, "%s.pgn", suffix),
                                .media_type = "application/vnd.chess-pgn"},
                  arena_format(arena, "the games, as PGN%s.", part));
    send_file(contest, &parcel.origin,
              (struct file){made.rest, arena_format(arena, "-records%s.zip", suffix),
                            .media_type = "application/zip"},
              arena_format(arena, "each game's signed record%s.", part));
    if (parcel.next_fixture)
        send_parcel(contest, &parcel.origin, parcel.number + 1, (int)parcel.next_fixture);
}

static struct bytes trf_of(const struct contest *contest)
{
    const struct event *event = &contest->event;
    struct seeding seeding = event_seeding(event);
    const struct standing *rows = event_standings(event);
    int *places = arena_allocate(event->arena, (size_t)event->entrant_count + 1, sizeof *places);
    for (int i = 0; i < event->entrant_count; i++)
        places[seeding.rank_of[rows[i].player]] = rows[i].place;
    struct crosstable table = event_crosstable(event, seeding);
    struct buffer trf = {.arena = event->arena};
    table.name = copy_string(contest->it.name);
    trf_write(&table, places, contest->it.is_rated, &trf);
    crosstable_free(&table);
    return buffer_bytes(&trf);
}

void run_tournament_export(struct request *request)
{
    const struct contest *contest = take_tournament(request, WANT_ANY, NULL);
    if (!contest || !expect_end(request)) return;
    if (job_exists(request->host->db, EXPORT_JOB, contest->it.number)) {
        refuse(request, "The files of *%s* are being made for someone. Ask again in a moment.",
               contest->it.name);
        return;
    }
    struct buffer proof = contest_proof(contest), words = {.arena = proof.arena};
    styled_add(&words, "its signed record. `chancellor verify FILE` checks every lot and pairing in it.");
    send_file(contest, &request->origin,
              (struct file){buffer_bytes(&proof), "-record.txt", .media_type = PLAIN_TEXT}, words.data);
    if (contest->it.first_lot.length == 0) return;
    send_file(contest, &request->origin, (struct file){trf_of(contest), ".trf", .media_type = PLAIN_TEXT},
              "players, pairings and results, as FIDE's TRF.");
    send_parcel(contest, &request->origin, 1, 0);
}
