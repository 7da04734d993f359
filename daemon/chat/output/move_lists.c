#include "daemon/chat/output/move_lists.h"

#include <inttypes.h>

#include "common/log.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/record/pgn.h"

/* Of the record. Home-made armies and set positions can make a turn far dearer. */
enum { BYTES_PER_MILLISECOND = 4000, ODD_BYTES_PER_MILLISECOND = 400 };

/* A job's detail. Its result is the styled text or the file, or nothing if the record does not replay. */
struct order {
    struct origin origin;
    struct players players;
    struct bytes record;
    bool is_open;
    int page;
    const char *event;
};

static void add_job(struct host *host, const char *kind, const struct loaded_game *loaded, const char *asker,
                    struct order order)
{
    const struct game_row *game = &loaded->game;
    struct buffer record = record_stored(host->db, game), detail = {.arena = host_arena(host)};
    struct players players = players_of(game);
    origin_pack(&detail, &order.origin);
    for (size_t i = 0; i < COUNT_OF(players.people); i++) {
        pack_text(&detail, players.people[i].id);
        pack_text(&detail, players.people[i].name == unnamed_person ? NULL : players.people[i].name);
    }
    pack_bytes(&detail, buffer_bytes(&record));
    pack_u8(&detail, game_is_open(game));
    pack_u32(&detail, (uint32_t)order.page);
    pack_text(&detail, order.event);
    bool is_odd = loaded->variant->uses_armies || game->fen;
    job_add(host->db, &(struct job){.kind = kind,
                                    .subject = game->number,
                                    .detail = buffer_bytes(&detail),
                                    .owner = asker,
                                    .cost = 1 + (int64_t)record.length / (is_odd ? ODD_BYTES_PER_MILLISECOND
                                                                                 : BYTES_PER_MILLISECOND)});
}

static struct order order_of(const struct job *job)
{
    struct unpacker in = {.rest = job->detail};
    struct order order = {.origin = origin_unpack(&in)};
    order.origin.sender.id = job->owner;
    for (size_t i = 0; i < COUNT_OF(order.players.people); i++) {
        order.players.people[i].id = unpack_text(&in);
        const char *name = unpack_text(&in);
        order.players.people[i].name = name ? name : unnamed_person;
    }
    order.record = unpack_bytes(&in);
    order.is_open = unpack_u8(&in);
    order.page = (int)unpack_u32(&in);
    order.event = unpack_text(&in);
    return order;
}

static void write_list(const struct job *job, struct buffer *result, bool is_pgn)
{
    struct order order = order_of(job);
    struct record record;
    struct problem problem;
    bool replays = record_read(order.record, &record, &problem) &&
                   (is_pgn ? pgn_write(result, &record, (struct pgn_labels){.event = order.event}, &problem)
                           : narrate_history(result, &order.players, &record, order.page, &problem));
    if (!replays) log_error("Game %" PRId64 " does not replay: %s", job->subject, problem.text);
    record_free(&record);
}

static void say_unreadable(struct message_builder *builder)
{
    say(&builder->text, WORDS("I could not read the moves of #{game}. The operator's log says why.",
                              NUMBER("game", builder->game)));
}

void history_order(struct host *host, const struct loaded_game *loaded, int page, const char *asker,
                   const struct origin *origin)
{
    add_job(host, HISTORY_JOB, loaded, asker, (struct order){.origin = *origin, .page = page});
}

void history_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    (void)abandoned;
    write_list(job, result, false);
}

void history_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct order order = order_of(job);
    struct message_builder *builder = message_new(host, job->subject);
    if (result.length > 0)
        buffer_add(&builder->text, result.data, result.length);
    else
        say_unreadable(builder);
    send_answer(host, builder, &order.origin);
}

const char *pgn_event_of(const struct game_row *game)
{
    struct outcome outcome = {0};
    if (game->reason) outcome_find(game->reason, game->winner, &outcome);
    bool is_rated = game->is_rated && outcome.closing != CLOSED_ABORTED;
    return game->tournament ? "Tournament game" : is_rated ? "Rated game" : NULL;
}

void pgn_order(struct host *host, const struct loaded_game *loaded, const char *asker,
               const struct origin *origin)
{
    add_job(host, PGN_JOB, loaded, asker,
            (struct order){.origin = *origin, .event = pgn_event_of(&loaded->game)});
}

void pgn_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    (void)abandoned;
    write_list(job, result, true);
}

void pgn_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct order order = order_of(job);
    struct message_builder *builder = message_new(host, job->subject);
    if (result.length > 0) {
        const char *template = order.is_open ? TEMPLATE("#{game}, {first} against {second}, as PGN so far.")
                                             : TEMPLATE("#{game}, {first} against {second}, as PGN.");
        say(&builder->text,
            WORDS_FROM(template, NUMBER("game", job->subject), PERSON("first", &order.players.people[0]),
                       PERSON("second", &order.players.people[1])));
        builder->file = (struct file){
            .contents = result,
            .name = arena_format(host_arena(host), "game-%" PRId64 ".pgn", job->subject),
            .media_type = "application/vnd.chess-pgn",
        };
    } else {
        say_unreadable(builder);
    }
    send_answer(host, builder, &order.origin);
}
