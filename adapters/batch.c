#include "adapters/batch.h"

#include <stdlib.h>

struct batch *batch_new(void)
{
    return allocate(1, sizeof(struct batch));
}

void batch_free(struct batch *batch)
{
    arena_free(&batch->arena);
    free(batch);
}

static void own_strings(struct arena *arena, const char **const *strings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *strings[i] = arena_string(arena, *strings[i]);
}

static struct bytes own_bytes(struct arena *arena, struct bytes bytes)
{
    return (struct bytes){arena_bytes(arena, bytes.data, bytes.length), bytes.length};
}

void batch_add_message(struct batch *batch, const struct incoming *message)
{
    struct arena *arena = &batch->arena;
    struct incoming copy = *message;
    const char **const strings[] = {
        &copy.id,       &copy.sender.id,      &copy.sender.name,      &copy.community,
        &copy.channel,  &copy.parent_channel, &copy.community_name,   &copy.thread,
        &copy.reply_to, &copy.text,           &copy.attachment_fault, &copy.answer_token,
        &copy.locale};
    own_strings(arena, strings, COUNT_OF(strings));
    if (copy.attachment.data) copy.attachment = own_bytes(arena, copy.attachment);

    struct person *mentions = arena_bytes(arena, copy.mentions, copy.mention_count * sizeof *mentions);
    for (size_t i = 0; i < copy.mention_count; i++)
        own_strings(arena, (const char **const[]){&mentions[i].id, &mentions[i].name}, 2);
    copy.mentions = mentions;

    batch->messages = arena_make_room(arena, batch->messages, batch->message_count, sizeof copy);
    batch->messages[batch->message_count++] = copy;
}

void batch_add_receipt(struct batch *batch, const struct receipt *receipt)
{
    struct receipt copy = *receipt;
    own_strings(&batch->arena, (const char **const[]){&copy.message, &copy.thread}, 2);
    batch->receipts = arena_make_room(&batch->arena, batch->receipts, batch->receipt_count, sizeof copy);
    batch->receipts[batch->receipt_count++] = copy;
}

static void add_state(struct batch *batch, const char *key, struct bytes value)
{
    batch->state = arena_make_room(&batch->arena, batch->state, batch->state_count, sizeof *batch->state);
    batch->state[batch->state_count++] = (struct state_entry){arena_string(&batch->arena, key), value};
}

void batch_put_state(struct batch *batch, const char *key, struct bytes value)
{
    add_state(batch, key, own_bytes(&batch->arena, value));
}

void batch_remove_state(struct batch *batch, const char *key)
{
    add_state(batch, key, (struct bytes){0});
}
