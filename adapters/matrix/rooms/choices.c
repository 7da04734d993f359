#include "adapters/matrix/rooms/choices.h"

#include "common/moment.h"
#include "common/strings.h"

#define CHOICES "choices/"
#define TAKEN "chosen/"
#define CHOICES_KEPT (30 * DAY)
#define TAKEN_KEPT DAY

/* Some clients add it to an emoji, and others do not. */
#define EMOJI_SELECTOR "\xEF\xB8\x8F"

bool choice_is_offered(const struct bot *bot, const struct room *room, const struct reaction *reaction)
{
    enum device_trust trust = bot->options->device_trust;
    if (!room->is_encrypted || trust == TRUST_ALL) return true;
    return trust == TRUST_SIGNED_IF_ANY_IDENTITY && !reaction->affects_play;
}

/* Takes the value. */
static void put_dated(struct bot *bot, const char *prefix, const char *event, struct json_object *value)
{
    json_set_integer(value, "time", wall_time());
    store_put(bot->store, store_key("%s%s", prefix, event).text, value);
    json_object_put(value);
}

bool choice_is_remembered(const struct bot *bot, const char *event, const char *symbol)
{
    struct json_object *saved = store_get(bot->store, store_key(CHOICES "%s", event).text);
    bool is_there = json_get_object(json_get_object(saved, "symbols"), symbol) != NULL;
    json_object_put(saved);
    return is_there;
}

void choices_remember(struct bot *bot, const struct room *room, const char *event, const char *thread,
                      const struct outgoing *message)
{
    if (message->reaction_count == 0) return;
    struct json_object *saved = store_get(bot->store, store_key(CHOICES "%s", event).text);
    if (!saved) saved = json_object_new_object();
    for (size_t i = 0; i < message->reaction_count; i++) {
        const struct reaction *reaction = &message->reactions[i];
        struct json_object *meaning = json_set_object(json_child(saved, "symbols"), reaction->symbol);
        json_set_text(meaning, "command", reaction->action->command);
        json_set_flag(meaning, "affects_play", reaction->affects_play);
    }
    json_set_text(saved, "room", room->id);
    json_set_text(saved, "thread", thread);
    put_dated(bot, CHOICES, event, saved);
}

static struct json_object *meaning_of(struct json_object *saved, const char *key)
{
    for (struct json_walk at = json_walk(json_get_object(saved, "symbols")); json_step(&at);) {
        const char *rest = after_prefix(key, at.key);
        if (rest && (!*rest || same_text(rest, EMOJI_SELECTOR))) return at.value;
    }
    return NULL;
}

struct choice choice_of(const struct bot *bot, const struct room *room, struct json_object *event,
                        struct arena *arena)
{
    struct relation relation = event_relation(event);
    if (!relation.reacts_to || !relation.key) return (struct choice){0};
    struct json_object *saved = store_get(bot->store, store_key(CHOICES "%s", relation.reacts_to).text);
    struct json_object *meaning =
        same_text(json_get_text(saved, "room"), room->id) ? meaning_of(saved, relation.key) : NULL;
    struct choice choice = {
        .command = arena_string(arena, json_get_text(meaning, "command")),
        .affects_play = json_get_flag(meaning, "affects_play"),
        .message = arena_string(arena, relation.reacts_to),
        .thread = arena_string(arena, json_get_text(saved, "thread")),
        .chooser = arena_string(arena, json_get_text(event, "sender")),
    };
    json_object_put(saved);
    return choice;
}

void choice_note_taken(struct bot *bot, const char *reaction, const struct choice *choice)
{
    struct json_object *saved = json_object_new_object();
    json_set_text(saved, "message", choice->message);
    json_set_text(saved, "chooser", choice->chooser);
    put_dated(bot, TAKEN, reaction, saved);
}

struct choice choice_taken_by(const struct bot *bot, const char *reaction, struct arena *arena)
{
    struct json_object *saved = reaction ? store_get(bot->store, store_key(TAKEN "%s", reaction).text) : NULL;
    struct choice choice = {.message = arena_string(arena, json_get_text(saved, "message")),
                            .chooser = arena_string(arena, json_get_text(saved, "chooser"))};
    json_object_put(saved);
    return choice;
}

static bool is_before(void *limit, const char *name, struct json_object *value)
{
    (void)name;
    return json_get_integer(value, "time", 0) < *(const int64_t *)limit;
}

void choices_prune(struct bot *bot)
{
    store_remove_if(bot->store, CHOICES, is_before, &(int64_t){wall_time() - CHOICES_KEPT});
    store_remove_if(bot->store, TAKEN, is_before, &(int64_t){wall_time() - TAKEN_KEPT});
}
