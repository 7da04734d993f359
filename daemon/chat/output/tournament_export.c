#include "daemon/chat/output/tournament_export.h"

#include <inttypes.h>
#include <stdlib.h>

#include "adapters/limits.h"
#include "common/log.h"
#include "common/strings.h"
#include "common/zip.h"
#include "daemon/chat/output/page_links.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/tournaments/games.h"
#include "daemon/record/pgn.h"
#include "daemon/tournament/trf/trf.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"

enum { PART_GAMES = 500, PART_BYTES = 1 << 20, BYTES_PER_MILLISECOND = 4000 };
/* The host thread reads and signs the records, so a part is gathered by several jobs, this much by each. */
enum { GAMES_AT_ONCE = 100, BYTES_AT_ONCE = 64 << 10 };

/* A job's detail begins with this, and its games follow. */
struct export_part {
    struct origin origin;
    const char *name;
    uint32_t number;       /* from 1 */
    uint32_t next_fixture; /* the index of the first game that is not yet gathered; 0 if there is none */
    uint32_t gathered;     /* how many games it has so far; 0 once it is complete */
};

static struct export_part unpack_part(struct unpacker *in)
{
    struct export_part part = {.origin = origin_unpack(in)};
    part.name = unpack_text(in);
    part.number = unpack_u32(in);
    part.next_fixture = unpack_u32(in);
    /* A part that is not complete has 0, and then its count, before the first game's number. */
    struct unpacker ahead = *in;
    if (unpack_u64(&ahead) == 0) {
        part.gathered = unpack_u32(&ahead);
        *in = ahead;
    }
    return part;
}

enum game_flag { HAS_BEGUN = 1, HAS_TEAMS = 2 };

static void pack_game(struct buffer *out, const struct loaded_tournament *tournament,
                      const struct fixture *fixture)
{
    struct loaded_game loaded = {0};
    if (!game_find(tournament->host->db, fixture->game, &loaded.game)) return;
    struct buffer proof = loaded_game_proof(tournament->host, &loaded);
    pack_u64(out, (uint64_t)fixture->game);
    pack_text(out, arena_format(out->arena, "%d.%d", fixture->round, fixture->board));
    bool has_teams = tournament->state.format->most_teams > 0;
    pack_u8(out, (game_is_ready(&loaded.game) ? HAS_BEGUN : 0) | (has_teams ? HAS_TEAMS : 0));
    if (has_teams) {
        pack_text(out, entrant_numbered(&tournament->state, fixture->white)->team);
        pack_text(out, entrant_numbered(&tournament->state, fixture->black)->team);
    }
    pack_bytes(out, buffer_bytes(&proof));
}

/* Adds to the games that the part has `so_far`. */
static void queue_part(const struct loaded_tournament *tournament, struct export_part part,
                       struct bytes so_far)
{
    const struct tournament_state *state = &tournament->state;
    struct buffer games = {.arena = state->arena}, detail = {.arena = state->arena};
    /* Half of what the network takes, since PGN can be longer than the records that it is made from. */
    size_t most_bytes = network_limits(part.origin.venue.channel)->file_bytes / 2;
    if (most_bytes > PART_BYTES) most_bytes = PART_BYTES;
    bool is_full = false;
    int next = (int)part.next_fixture;
    for (int count = 0; next < state->fixture_count; next++) {
        if (state->fixtures[next].game == 0) continue;
        is_full = part.gathered == PART_GAMES || so_far.length + games.length > most_bytes;
        if (is_full || count++ == GAMES_AT_ONCE || games.length > BYTES_AT_ONCE) break;
        pack_game(&games, tournament, &state->fixtures[next]);
        part.gathered++;
    }
    if (so_far.length + games.length == 0) return;
    bool is_complete = is_full || next == state->fixture_count;
    origin_pack(&detail, &part.origin);
    pack_text(&detail, tournament->row.name);
    pack_u32(&detail, part.number);
    pack_u32(&detail, next < state->fixture_count ? (uint32_t)next : 0);
    if (!is_complete) {
        pack_u64(&detail, 0);
        pack_u32(&detail, part.gathered);
    }
    buffer_add(&detail, so_far.data, so_far.length);
    buffer_add(&detail, games.data, games.length);
    job_add(tournament->host->db,
            &(struct job){.kind = EXPORT_JOB,
                          .subject = tournament->row.number,
                          .detail = buffer_bytes(&detail),
                          .owner = part.origin.sender.id,
                          .cost = 1 + (is_complete ? (int64_t)detail.length / BYTES_PER_MILLISECOND : 0)});
}

/* A game that does not replay is still sent as a record. */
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
    struct export_part part = unpack_part(&in);
    if (part.gathered) return;
    struct buffer pgn = {0};
    struct zip zip = {0};
    while (in.rest.length > 0 && !in.damaged && !atomic_load(abandoned)) {
        int64_t game = (int64_t)unpack_u64(&in);
        struct pgn_labels labels = {part.name, .round = unpack_text(&in)};
        uint8_t flags = unpack_u8(&in);
        if (flags & HAS_TEAMS) {
            labels.white_team = unpack_text(&in);
            labels.black_team = unpack_text(&in);
        }
        struct bytes record = unpack_bytes(&in);
        char *name = format_string("game-%" PRId64 ".txt", game);
        zip_add(&zip, name, record);
        free(name);
        if (flags & HAS_BEGUN) add_pgn(&pgn, game, record, labels);
    }
    pack_text(result, buffer_text(&pgn));
    zip_finish(&zip, result);
    buffer_free(&pgn);
}

/* The file's name is what follows the tournament's. */
static struct message_builder *file_message(const struct loaded_tournament *tournament, struct file file,
                                            const struct sentence *description)
{
    struct message_builder *builder = message_new(tournament->host, 0);
    builder->file = file;
    builder->file.name = arena_format(tournament->state.arena, "%s%s", file_stem(tournament), file.name);
    say(&builder->text, description);
    return builder;
}

static void send_file(const struct loaded_tournament *tournament, const struct origin *origin,
                      struct file file, const struct sentence *description)
{
    send_answer(tournament->host, file_message(tournament, file, description), origin);
}

void export_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct arena *arena = host_arena(host);
    struct unpacker asked = {.rest = job->detail}, made = {.rest = result};
    struct export_part part = unpack_part(&asked);
    const char *pgn = unpack_text(&made);
    const struct loaded_tournament *tournament = loaded_tournament_read(host, job->subject);
    if (!tournament || asked.damaged) return;
    part.origin.sender.id = job->owner;
    if (part.gathered) queue_part(tournament, part, asked.rest);
    if (!pgn) return;
    bool is_whole = part.number == 1 && part.next_fixture == 0;
    const char *suffix = is_whole ? "" : arena_format(arena, "-%" PRIu32, part.number);
    if (*pgn)
        send_file(tournament, &part.origin,
                  (struct file){bytes_of_text(pgn), arena_format(arena, "%s.pgn", suffix),
                                .media_type = "application/vnd.chess-pgn"},
                  WORDS_FROM(is_whole ? TEMPLATE("*{name}*: the games, as PGN.")
                                      : TEMPLATE("*{name}*: the games, as PGN, part {part}."),
                             NAME_OF(tournament), NUMBER("part", part.number)));
    send_file(tournament, &part.origin,
              (struct file){made.rest, arena_format(arena, "-records%s.zip", suffix),
                            .media_type = "application/zip"},
              WORDS_FROM(is_whole ? TEMPLATE("*{name}*: each game's signed record.")
                                  : TEMPLATE("*{name}*: each game's signed record, part {part}."),
                         NAME_OF(tournament), NUMBER("part", part.number)));
    part.number++;
    if (part.next_fixture) queue_part(tournament, part, (struct bytes){0});
}

static struct bytes trf_of(const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    struct seeding seeding = seeding_of(state);
    const struct standing *rows = state->format->standings(state).rows;
    int *places = arena_allocate(state->arena, (size_t)state->entrant_count + 1, sizeof *places);
    for (int i = 0; i < state->entrant_count; i++)
        places[seeding.rank_of[rows[i].player]] = rows[i].place;
    struct crosstable table = state->format->crosstable(state, seeding);
    struct buffer trf = {.arena = state->arena};
    table.name = copy_string(tournament->row.name);
    trf_write(&table, places, tournament->row.is_rated, &trf);
    crosstable_free(&table);
    return buffer_bytes(&trf);
}

void send_export(const struct loaded_tournament *tournament, const struct origin *origin)
{
    struct buffer proof = tournament_proof(tournament);
    struct message_builder *record = file_message(
        tournament, (struct file){buffer_bytes(&proof), "-record.txt", .media_type = PLAIN_TEXT},
        WORDS("*{name}*: its signed record. `chancellor verify FILE` checks every lot and pairing in it.",
              NAME_OF(tournament)));
    add_tournament_verdict_link(record, tournament, &(struct actor){.person = origin->sender});
    send_answer(tournament->host, record, origin);
    if (!tournament_first_face(tournament)) return;
    if (tournament->state.format->crosstable)
        send_file(tournament, origin, (struct file){trf_of(tournament), ".trf", .media_type = PLAIN_TEXT},
                  WORDS("*{name}*: players, pairings and results, as FIDE's TRF.", NAME_OF(tournament)));
    queue_part(tournament, (struct export_part){.origin = *origin, .number = 1}, (struct bytes){0});
}
