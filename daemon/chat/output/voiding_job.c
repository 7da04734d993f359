#include "daemon/chat/output/voiding_job.h"

#include <math.h>

#include "daemon/chat/output/moderation.h"

#define PARTS_OF_A_POINT 1e6

static void pack_person(struct buffer *out, const struct person *person)
{
    pack_text(out, person->id);
    pack_text(out, person->name);
}

static struct person unpack_person(struct unpacker *in)
{
    const char *id = unpack_text(in);
    return (struct person){id, unpack_text(in)};
}

static void queue_batch(struct host *host, const struct actor *actor, struct void_order order,
                        const struct voiding *so_far)
{
    struct buffer detail = {.arena = host_arena(host)};
    origin_pack(&detail, &(struct origin){.venue = actor->venue});
    pack_person(&detail, &actor->person);
    pack_person(&detail, &order.person);
    pack_u64(&detail, (uint64_t)order.span);
    pack_u64(&detail, so_far->voided);
    pack_u64(&detail, so_far->left);
    for (size_t i = 0; i < so_far->refund_count; i++) {
        pack_person(&detail, &so_far->refunds[i].person);
        pack_u64(&detail, (uint64_t)llround(so_far->refunds[i].points * PARTS_OF_A_POINT));
    }
    job_add(host->db,
            &(struct job){
                .kind = VOID_JOB, .detail = buffer_bytes(&detail), .owner = actor->person.id, .cost = 1});
}

void voiding_go_on(struct host *host, const struct actor *actor, struct void_order order)
{
    queue_batch(host, actor, order, &(struct voiding){.left = SIZE_MAX});
}

void voiding_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    (void)job, (void)result, (void)abandoned;
}

void voiding_finish(struct host *host, const struct job *job, struct bytes result)
{
    (void)result;
    struct unpacker in = {.rest = job->detail};
    struct actor actor = {.venue = origin_unpack(&in).venue};
    actor.person = unpack_person(&in);
    struct void_order order = {.person = unpack_person(&in)};
    order.span = (int64_t)unpack_u64(&in);
    struct voiding voiding = {.voided = (size_t)unpack_u64(&in)};
    size_t left_before = (size_t)unpack_u64(&in);
    while (in.rest.length > 0 && !in.damaged) {
        struct refund refund = {.person = unpack_person(&in)};
        refund.points = (double)(int64_t)unpack_u64(&in) / PARTS_OF_A_POINT;
        voiding_add_refund(host, &voiding, refund);
    }
    if (in.damaged) return;

    host_void_more(host, &actor, order, &voiding);
    /* Games that cannot be voided must not keep it going for ever. */
    if (voiding.left > 0 && voiding.left < left_before) {
        queue_batch(host, &actor, order, &voiding);
    } else if (voiding.voided > 0) {
        struct message_builder *builder = message_new(host, 0);
        voiding.left = 0;
        add_voiding(host, &builder->text, &actor.person, &order, &voiding);
        send_to_venue(host, builder, &actor.venue, NULL);
    }
}
