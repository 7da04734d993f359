#include "adapters/console/completion.h"

#include <string.h>

#include "adapters/console/line.h"
#include "common/strings.h"

static const char *last_word(const char *text)
{
    const char *space = strrchr(text, ' ');
    return space ? space + 1 : text;
}

/* `typed` ends with the word that is being completed. The candidate is the same word of `whole`. */
static void offer(struct completion *completion, const char *whole, const char *typed)
{
    if (!after_prefix_any_case(whole, typed)) return;
    const char *start = whole + (last_word(typed) - typed);
    const char *word = arena_bytes(&completion->arena, start, strcspn(start, " "));
    for (size_t i = 0; i < completion->count; i++)
        if (same_text(completion->candidates[i], word)) return;
    if (!*word) return;
    completion->candidates = arena_make_room(&completion->arena, completion->candidates, completion->count,
                                             sizeof *completion->candidates);
    completion->candidates[completion->count++] = word;
}

static void on_suggestions(void *context, const struct suggestion *suggestions, size_t count)
{
    struct completion *completion = context;
    for (size_t i = 0; i < count; i++)
        offer(completion, suggestions[i].value, completion->typed);
    if (--completion->unanswered == 0) completion->done(completion->context);
}

/* An option with a lead, such as `army NAME`, is offered only straight after it, and then alone. */
static const struct option_spec *option_led_by(const struct command_spec *command, const char *words)
{
    size_t before = (size_t)(last_word(words) - words);
    for (const struct option_spec *option = command->options; option->name; option++) {
        size_t length = option->lead ? strlen(option->lead) : 0;
        if (length > 0 && length <= before && after_prefix_any_case(words + before - length, option->lead))
            return option;
    }
    return NULL;
}

static void complete_options(struct completion *completion, struct port *port, struct incoming *message,
                             const struct command_spec *command, const char *words)
{
    int completing = 0;
    for (const struct option_spec *option = command->options; option->name; option++)
        completing += option->completes;
    /* A command's only such option may have several words, as a turn of several steps has. */
    completion->typed = completing == 1 ? words : last_word(words);
    message->text = command->name;
    const struct option_spec *led = option_led_by(command, words);
    for (const struct option_spec *option = command->options; option->name; option++) {
        bool has_lead = option->lead && *option->lead;
        if (!led && has_lead && *option->lead != '#') offer(completion, option->lead, last_word(words));
        if (led ? option != led : has_lead) continue;
        for (const char *const *choice = option->choices; choice && *choice; choice++)
            offer(completion, *choice, last_word(words));
        if (!option->completes) continue;
        completion->unanswered++;
        port->suggest(port, message, option->name, completion->typed, on_suggestions, completion);
    }
}

static void complete_message(struct completion *completion, struct port *port, struct incoming *message,
                             const char *text)
{
    const struct command_spec *named = NULL, *move = NULL;
    const char *words = text;
    for (const struct command_spec *const *command = port->commands; *command; command++) {
        const char *rest = after_prefix_any_case(text, (*command)->name);
        if ((*command)->slash) offer(completion, (*command)->name, text);
        if (same_text((*command)->name, "move")) move = *command;
        if (!rest || *rest != ' ' || rest < words) continue;
        named = *command;
        words = rest + 1;
    }
    if (!named) named = move;
    if (named && named->options) complete_options(completion, port, message, named, words);
}

void completion_find(struct completion *completion, struct port *port, const struct console_options *options)
{
    struct arena *arena = &completion->arena;
    completion->word = last_word(completion->line);
    completion->unanswered = 1;
    /* A mark at the cursor keeps a last space, and makes a message of an empty line. */
    struct line line = line_read(arena, arena_format(arena, "%s|", completion->line), options);
    if (line.kind == LINE_MESSAGE && *line.message.text) {
        const char *text = arena_bytes(arena, line.message.text, strlen(line.message.text) - 1);
        const char *command = after_prefix_any_case(text, "!chess ");
        line.message.id = CONSOLE_ID "completion";
        complete_message(completion, port, &line.message, command ? command : text);
    }
    on_suggestions(completion, NULL, 0);
}
