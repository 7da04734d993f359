#include "daemon/chat/output/my_data_file.h"

#include "adapters/limits.h"
#include "storage/tables/personal_data.h"

enum { JOB_COST = 100 };

struct order {
    struct origin origin;
    bool is_private;
};

void my_data_order(struct host *host, const char *person, const struct origin *origin, bool is_private)
{
    struct buffer detail = {.arena = host_arena(host)};
    origin_pack(&detail, origin);
    pack_text(&detail, person);
    pack_u32(&detail, is_private);
    job_add(host->db,
            &(struct job){
                .kind = MY_DATA_JOB, .detail = buffer_bytes(&detail), .owner = person, .cost = JOB_COST});
}

static bool unpack_order(const struct job *job, struct order *order)
{
    struct unpacker in = {.rest = job->detail};
    order->origin = origin_unpack(&in);
    order->origin.sender.id = unpack_text(&in);
    order->is_private = unpack_u32(&in);
    return !in.damaged;
}

void my_data_read(struct db *db, const struct job *job, struct buffer *result)
{
    struct order order;
    if (!unpack_order(job, &order)) return;
    struct json_object *data = personal_data(db, order.origin.sender.id);
    buffer_add_text(result, json_object_to_json_string_ext(data, JSON_C_TO_STRING_PRETTY |
                                                                     JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(data);
}

static void add_file(struct message_builder *builder, struct bytes contents, const char *channel)
{
    if (contents.length == 0) {
        say(&builder->text, WORDS("A fault on my side may have kept one of my messages from you."));
    } else if (contents.length > network_limits(channel)->file_bytes) {
        say(&builder->text,
            WORDS("I hold more on you than fits in a file here. My operator can export it for you."));
    } else {
        say(&builder->text,
            WORDS("This is what I hold on you, in all communities. For a game's moves, use <proof> with "
                  "its number. <forget> erases your settings, armies, ratings and names."));
        builder->file =
            (struct file){.contents = contents, .name = "mydata.json", .media_type = "application/json"};
    }
}

void my_data_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct order order;
    if (!unpack_order(job, &order)) return;
    struct message_builder *builder = message_new(host, 0);
    builder->is_private = true;
    add_file(builder, result, order.origin.venue.channel);
    if (order.is_private)
        send_answer(host, builder, &order.origin);
    else
        send_direct(host, builder, order.origin.sender.id, &order.origin.venue);
}
