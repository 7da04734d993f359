#include "daemon/chat/output/hints.h"

#include <inttypes.h>

#include "daemon/text/narration/narration.h"
#include "rules/notation/notation.h"

static void add_hint(struct host *host, struct message_builder *builder, const struct game_event *event)
{
    const struct turn_steps *steps = event->steps;
    struct game_state state = loaded_game_after_draft(event->loaded, NULL);
    struct buffer command = {.arena = host_arena(host)};
    say(&builder->text,
        WORDS("I would play {steps}.",
              STYLED("steps", steps_words(command.arena, &state, steps->items, steps->count))));
    buffer_format(&command, "move #%" PRId64 " ^%s", event->loaded->game.number,
                  position_tag(host, event->loaded));
    for (size_t i = 0; i < steps->count; i++)
        buffer_format(&command, " %s", step_text(steps->items[i]).text);
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Play it"), "%s", command.data);
}

void announce_hint(struct host *host, const struct game_event *event)
{
    struct unpacker in = {.rest = event->reply_to};
    struct origin asker = origin_unpack(&in);
    asker.sender.id = unpack_text(&in);
    if (!asker.message) return;
    struct message_builder *builder = message_new(host, event->loaded->game.number);
    builder->is_private = true;
    if (event->is_stale)
        say(&builder->text, WORDS("The game went on while I thought about a hint."));
    else if (event->steps->count == 0)
        say(&builder->text, WORDS("I have no hint here."));
    else
        add_hint(host, builder, event);
    send_answer(host, builder, &asker);
}
