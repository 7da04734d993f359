#include "daemon/host/games/reviews.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/log.h"
#include "common/moment.h"
#include "daemon/host/configuration.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/guarded_positions.h"
#include "daemon/host/people/access.h"
#include "daemon/record/verifier.h"
#include "daemon/review/packed_turns.h"
#include "daemon/review/record_review.h"
#include "storage/tables/reviews.h"

enum { JOB_EFFORT = 1000 };

/* A job's detail. Its result is how many turns are now done (u16), whether that is all (u8), and its own
 * turns, packed; or nothing, if the record does not verify. */
struct review_order {
    size_t done;
    const char *channel;
    struct bytes reply_to, record;
};

static struct review_order order_of(const struct job *job)
{
    struct unpacker in = {.rest = job->detail};
    struct review_order order;
    order.done = unpack_u16(&in);
    order.channel = unpack_text(&in);
    order.reply_to = unpack_bytes(&in);
    order.record = unpack_bytes(&in);
    return order;
}

static void add_job(struct host *host, int64_t game, const char *asker, struct review_order order)
{
    struct buffer detail = {.arena = host_arena(host)};
    pack_u16(&detail, (uint16_t)order.done);
    pack_text(&detail, order.channel);
    pack_bytes(&detail, order.reply_to);
    pack_bytes(&detail, order.record);
    job_add(host->db, &(struct job){.kind = REVIEW_JOB,
                                    .subject = game,
                                    .detail = buffer_bytes(&detail),
                                    .owner = asker,
                                    .cost = JOB_EFFORT});
}

static void review_some(struct record_review *walk, size_t done, struct buffer *result,
                        const atomic_bool *abandoned)
{
    size_t end = done + (size_t)(JOB_EFFORT / walk->effort);
    if (end > walk->turns) end = walk->turns;
    pack_u16(result, (uint16_t)end);
    pack_u8(result, end == walk->turns);
    while (walk->done < end) {
        struct turn_review turn;
        bool is_wanted = walk->done >= done;
        record_review_next(walk, abandoned, is_wanted ? &turn : NULL);
        if (is_wanted) turn_review_pack(result, &turn);
    }
}

void review_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    struct review_order order = order_of(job);
    struct record record;
    struct problem problem;
    struct record_review *walk = allocate(1, sizeof *walk);
    if ((order.done > 0 ? record_read(order.record, &record, &problem)
                        : record_verify(order.record, NULL, &record, &problem, NULL)) &&
        record_review_begin(walk, &record, &problem)) {
        review_some(walk, order.done, result, abandoned);
        record_review_end(walk);
    } else {
        log_error("Game %" PRId64 " is not reviewed, since its record does not verify: %s", job->subject,
                  problem.text);
    }
    free(walk);
    record_free(&record);
}

static struct host_result report(struct host *host, const struct loaded_game *loaded, struct game_event event)
{
    struct host_events events = {0};
    game_add_event(host, &events, loaded, event);
    return host_finish(host, &events);
}

/* A review is checked each time that it is shown, since another game may have come to one of its positions.
 */
static struct host_result show(struct host *host, const struct loaded_game *loaded, struct bytes packed,
                               const char *asker, struct review_order order)
{
    const struct game_state *last = &loaded->state;
    struct guarded_positions guarded = guarded_positions(host, last, asker, order.channel);
    bool is_withheld = is_guarded(guarded, game_position_key(last));
    struct turn_review *turns = NULL;
    size_t count = 0;
    for (struct unpacker in = {.rest = packed}; in.rest.length > 0; count++) {
        turns = arena_make_room(host_arena(host), turns, count, sizeof *turns);
        if (!turn_review_unpack(&in, loaded->variant->uses_armies ? last->armies : NULL, &turns[count])) {
            log_error("The review of game %" PRId64 " is damaged, and will be made again",
                      loaded->game.number);
            review_store_turns(host->db, loaded->game.number, (struct bytes){0}, false);
            return report(host, loaded,
                          (struct game_event){.type = REVIEW_FAILED, .reply_to = order.reply_to});
        }
        is_withheld |= is_guarded(guarded, turns[count].key);
    }
    if (is_withheld)
        return report(host, loaded, (struct game_event){.type = REVIEW_WITHHELD, .reply_to = order.reply_to});
    return report(
        host, loaded,
        (struct game_event){
            .type = REVIEW_MADE, .turns = turns, .amount = (int64_t)count, .reply_to = order.reply_to});
}

static struct host_result check_limits(struct host *host, const struct loaded_game *loaded,
                                       const struct actor *actor)
{
    int64_t most = actor_limit(host, actor, "limits.reviews_per_hour");
    if (job_exists(host->db, REVIEW_JOB, loaded->game.number))
        return game_refuse(host, loaded, REFUSED_REVIEW_PENDING);
    if (most == INT64_MAX) return NOT_REFUSED;
    if (review_is_being_made_for(host->db, actor->person.id, REVIEW_JOB))
        return game_refuse(host, loaded, REFUSED_OTHER_REVIEW_PENDING);
    if (reviews_asked_since(host->db, actor->person.id, host->date - HOUR) >= most)
        return game_refuse(host, loaded, REFUSED_TOO_MANY_REVIEWS);
    return NOT_REFUSED;
}

struct host_result host_ask_review(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                   struct bytes reply_to)
{
    const struct game_row *game = &loaded->game;
    struct host_result result = access_check(host, actor);
    if (!host_refused(result)) result = game_check(host, loaded, actor, NEED_BEGUN);
    if (host_refused(result)) return result;
    if (game->stage != GAME_OVER) return game_refuse(host, loaded, REFUSED_REVIEW_IN_PLAY);
    if (loaded->state.turns == 0) return game_refuse(host, loaded, REFUSED_NOTHING_TO_REVIEW);

    struct review_order order = {.channel = actor->venue.channel, .reply_to = reply_to};
    struct stored_review kept;
    if (review_find(host->db, game->number, &kept) && kept.is_whole && kept.version == REVIEW_VERSION)
        return show(host, loaded, kept.turns, actor->person.id, order);
    result = check_limits(host, loaded, actor);
    if (host_refused(result)) return result;

    struct buffer record = loaded_game_proof(host, loaded);
    order.record = buffer_bytes(&record);
    review_begin(host->db, game->number, REVIEW_VERSION, actor->person.id, host->date);
    add_job(host, game->number, actor->person.id, order);
    return report(host, loaded, (struct game_event){.type = REVIEW_BEGUN, .reply_to = reply_to});
}

struct host_result host_review_advanced(struct host *host, const struct job *job, struct bytes result)
{
    struct review_order order = order_of(job);
    struct stored_review kept;
    const struct loaded_game *loaded = loaded_game_read(host, job->subject);
    if (!loaded || !review_find(host->db, job->subject, &kept)) return NOT_REFUSED;
    struct unpacker in = {.rest = result};
    order.done = unpack_u16(&in);
    bool is_whole = unpack_u8(&in);
    if (in.damaged)
        return report(host, loaded, (struct game_event){.type = REVIEW_FAILED, .reply_to = order.reply_to});

    struct buffer turns = {.arena = host_arena(host)};
    if (kept.version != REVIEW_VERSION) {
        /* The daemon was upgraded in the middle of it. */
        review_begin(host->db, job->subject, REVIEW_VERSION, job->owner, host->date);
        order.done = 0;
    } else {
        if (kept.turns.length > 0) buffer_add(&turns, kept.turns.data, kept.turns.length);
        buffer_add(&turns, in.rest.data, in.rest.length);
        review_store_turns(host->db, job->subject, buffer_bytes(&turns), is_whole);
        if (is_whole) return show(host, loaded, buffer_bytes(&turns), job->owner, order);
    }
    add_job(host, job->subject, job->owner, order);
    return NOT_REFUSED;
}
