#include "daemon/engine/set_aside.h"

#include <inttypes.h>
#include <string.h>

#include "common/crash_guard.h"
#include "common/log.h"
#include "common/packing.h"
#include "common/strings.h"
#include "daemon/chat/output/set_aside_notices.h"

static const char *describe(struct arena *arena, const struct set_aside *item)
{
    if (same_text(item->work, SET_ASIDE_MESSAGE)) return arena_format(arena, "the message %s", item->name);
    if (same_text(item->work, SET_ASIDE_REPLY))
        return arena_format(arena, "reply %" PRId64 " to %s", item->subject, item->name);
    return arena_format(arena, "the %s '%s' of %" PRId64, item->work, item->name, item->subject);
}

/* Enters a guard for the notice, which reads the same game and so may crash too. Returns whether to send it.
 */
static bool keep(struct host *host, struct set_aside item, struct crash_guard *notice_guard)
{
    const char *description = describe(host_arena(host), &item);
    item.version = CHANCELLOR_VERSION;
    item.date = host->date;
    set_aside_add(host->db, &item);
    log_error("%s keeps failing, and has been set aside. This is a bug in Chancellor: please report it",
              description);
    return crash_guard_enter(notice_guard, "notice of", description);
}

static void pack_person(struct buffer *out, const struct person *person)
{
    pack_text(out, person->id);
    pack_text(out, person->name);
}

/* All but the answer token, which is a secret and soon expires. */
static struct bytes pack_message(struct arena *arena, const struct incoming *message)
{
    struct buffer out = {.arena = arena};
    const char *const texts[] = {message->community,      message->channel,         message->parent_channel,
                                 message->community_name, message->thread,          message->reply_to,
                                 message->text,           message->attachment_fault};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        pack_text(&out, texts[i]);
    pack_u8(&out, (uint8_t)message->kind);
    pack_u8(&out, message->is_moderator);
    pack_u8(&out, message->moderates_only_channel);
    pack_u8(&out, message->is_direct);
    pack_u64(&out, (uint64_t)message->time);
    pack_u64(&out, (uint64_t)message->game);
    pack_bytes(&out, message->attachment);
    pack_person(&out, &message->sender);
    for (size_t i = 0; i < message->mention_count; i++)
        pack_person(&out, &message->mentions[i]);
    return buffer_bytes(&out);
}

static struct person unpack_person(struct unpacker *in)
{
    const char *id = unpack_text(in);
    return (struct person){id, unpack_text(in)};
}

bool set_aside_read_message(struct arena *arena, const struct set_aside *item, struct incoming *message)
{
    if (!same_text(item->work, SET_ASIDE_MESSAGE)) return false;
    struct unpacker in = {.rest = item->detail};
    *message = (struct incoming){.id = item->name};
    const char **const texts[] = {
        &message->community, &message->channel,  &message->parent_channel, &message->community_name,
        &message->thread,    &message->reply_to, &message->text,           &message->attachment_fault};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = unpack_text(&in);
    message->kind = (enum incoming_kind)unpack_u8(&in);
    message->is_moderator = unpack_u8(&in);
    message->moderates_only_channel = unpack_u8(&in);
    message->is_direct = unpack_u8(&in);
    message->time = (int64_t)unpack_u64(&in);
    message->game = (int64_t)unpack_u64(&in);
    struct bytes attachment = unpack_bytes(&in);
    if (attachment.length) message->attachment = attachment;
    message->sender = unpack_person(&in);
    struct person *mentions = NULL;
    while (in.rest.length > 0 && !in.damaged) {
        mentions = arena_make_room(arena, mentions, message->mention_count, sizeof *mentions);
        mentions[message->mention_count++] = unpack_person(&in);
    }
    message->mentions = mentions;
    /* So that a move is refused if its game has gone on since. */
    message->written = message->time ? message->time : item->date;
    return !in.damaged && message->channel && message->text && *message->text;
}

void set_aside_message(struct host *host, const struct incoming *message)
{
    struct set_aside item = {.work = SET_ASIDE_MESSAGE,
                             .name = message->id,
                             .network = network_of(host, message->channel),
                             .person = message->sender.id,
                             .detail = pack_message(host_arena(host), message)};
    struct crash_guard guard;
    if (keep(host, item, &guard)) tell_message_set_aside(host, message);
    crash_guard_leave(&guard);
}

void set_aside_timer(struct host *host, const struct timer *timer)
{
    struct set_aside item = {.work = SET_ASIDE_TIMER,
                             .name = timer->kind,
                             .subject = timer->subject,
                             .network = timer->clock,
                             .amount = timer->due};
    struct crash_guard guard;
    if (keep(host, item, &guard)) tell_work_set_aside(host, timer->kind, timer->subject);
    crash_guard_leave(&guard);
}

void set_aside_job(struct host *host, const struct job *job)
{
    struct set_aside item = {.work = SET_ASIDE_JOB,
                             .name = job->kind,
                             .subject = job->subject,
                             .amount = job->cost,
                             .person = job->owner,
                             .detail = job->detail};
    struct crash_guard guard;
    if (keep(host, item, &guard)) tell_work_set_aside(host, job->kind, job->subject);
    crash_guard_leave(&guard);
}

void set_aside_reply(struct host *host, const struct reply *reply)
{
    struct set_aside item = {
        .work = SET_ASIDE_REPLY, .name = reply->channel, .subject = reply->number, .network = reply->network};
    if (!outbox_move(host->db, reply->number, SET_ASIDE_NETWORK)) return;
    struct crash_guard guard;
    if (keep(host, item, &guard)) tell_reply_set_aside(host, reply);
    crash_guard_leave(&guard);
}

bool guard_timer(struct crash_guard *guard, struct arena *arena, const struct timer *timer)
{
    return crash_guard_enter(
        guard, "timer",
        arena_format(arena, "%s %" PRId64 " %" PRId64, timer->kind, timer->subject, timer->due));
}

static void forgive(const struct crash_guard *guard)
{
    crash_guard_forgive(guard);
    crash_guard_leave(guard);
}

void set_aside_release(struct db *db, const struct set_aside *item)
{
    struct crash_guard guard;
    if (same_text(item->work, SET_ASIDE_TIMER)) {
        struct timer timer = {item->name, item->subject, item->network, item->amount};
        guard_timer(&guard, db_arena(db), &timer);
        forgive(&guard);
        if (!timer_exists(db, timer.kind, timer.subject)) timer_set(db, &timer);
    } else if (same_text(item->work, SET_ASIDE_REPLY)) {
        crash_guard_enter_number(&guard, GUARD_REPLY, item->subject);
        forgive(&guard);
        outbox_move(db, item->subject, item->network);
    } else {
        job_add(db, &(struct job){.kind = item->name,
                                  .subject = item->subject,
                                  .detail = item->detail,
                                  .owner = item->person,
                                  .cost = item->amount});
    }
    set_aside_remove(db, item->number);
    log_warning("%s, which version %s set aside, is being tried again", describe(db_arena(db), item),
                item->version);
}

void release_after_upgrade(struct db *db)
{
    struct set_aside_list list = set_aside_all(db);
    for (const struct set_aside *item = list.items; item < list.items + list.count; item++)
        if (!same_text(item->work, SET_ASIDE_MESSAGE) && strverscmp(item->version, CHANCELLOR_VERSION) < 0)
            set_aside_release(db, item);
}
