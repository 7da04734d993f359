#include "daemon/chat/input/request.h"

#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/own_options.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/host/configuration.h"

enum { LONGEST_QUOTE = 40 };

/* A mention or a word in quotes ends where it closes, whatever follows. */
static const char *read_word(const struct request *request, const char **end)
{
    struct arena *arena = host_arena(request->host);
    const char *start = request->rest + strspn(request->rest, " \t\n,;");
    const char *close = *start && strchr("\"'`", *start) ? strchr(start + 1, *start) : NULL;
    if (close && close > start + 1) {
        *end = close + 1;
        return arena_bytes(arena, start + 1, (size_t)(close - start - 1));
    }
    size_t length = strcspn(start, " \t\n");
    const char *mention = memmem(start, length, "<@", 2);
    if (mention > start) length = (size_t)(mention - start);
    if (mention == start && memchr(start, '>', length)) length = strcspn(start, ">") + 1;
    *end = start + length;
    while (length > 1 && strchr(",;.", start[length - 1]))
        length--;
    return length > 0 ? arena_bytes(arena, start, length) : NULL;
}

const char *peek_word(const struct request *request)
{
    const char *end;
    return read_word(request, &end);
}

const char *take_word(struct request *request)
{
    const char *end, *word = read_word(request, &end);
    request->rest = end;
    return word;
}

#define PUNCTUATION "!?:."

bool take_if(struct request *request, const char *word)
{
    const char *typed = peek_word(request);
    const char *end = typed && word ? after_prefix_any_case(typed, word) : NULL;
    if (end && !end[strspn(end, PUNCTUATION)]) return take_word(request) != NULL;
    return typed && take_own_option(request, word);
}

bool take_one_of(struct request *request, const char *const *words)
{
    for (; *words; words++)
        if (take_if(request, *words)) return true;
    return false;
}

bool take_integer(struct request *request, int64_t least, int64_t most, int64_t *value)
{
    const char *word = peek_word(request);
    return word && read_integer(word, least, most, value) && take_word(request);
}

/* The person that "<@N>" at `text` stands for. */
static const struct person *mention_at(const struct incoming *message, const char *text, size_t *length)
{
    const char *digits = after_prefix(text, "<@");
    size_t count = digits ? strspn(digits, "0123456789") : 0, index = 0;
    if (count == 0 || count > 4 || digits[count] != '>') return NULL;
    for (size_t i = 0; i < count; i++)
        index = index * 10 + (size_t)(digits[i] - '0');
    *length = count + 3;
    return index < message->mention_count ? &message->mentions[index] : NULL;
}

const struct person *take_mention(struct request *request)
{
    const char *word = peek_word(request);
    size_t length;
    const struct person *person = word ? mention_at(request->message, word, &length) : NULL;
    if (!person) return NULL;
    take_word(request);
    struct person *clean = arena_allocate(host_arena(request->host), 1, sizeof *clean);
    *clean = person_as_shown(request->host, person);
    return clean;
}

struct person person_as_shown(struct host *host, const struct person *person)
{
    struct buffer name = {.arena = host_arena(host)};
    if (person->name) utf8_add_clean(&name, person->name, strlen(person->name));
    buffer_truncate(&name, utf8_prefix(buffer_text(&name), LONGEST_NAME));
    for (size_t i = 0; i < name.length; i++)
        if (name.data[i] == '\n' || name.data[i] == '\t') name.data[i] = ' ';
    const char *shown = name.length ? trim_spaces(name.data) : "";
    return (struct person){person->id, *shown ? shown : "someone"};
}

const char *quoted(const struct request *request, const char *typed)
{
    if (request->own_words && typed == request->rest) typed = request->own_words;
    return quoted_up_to(request, typed, LONGEST_QUOTE);
}

const char *quoted_up_to(const struct request *request, const char *typed, size_t most_characters)
{
    struct buffer out = {.arena = host_arena(request->host)};
    for (typed = skip_spaces(typed); *typed && *typed != '\n' && out.length <= 4 * most_characters;) {
        size_t length;
        const struct person *person = mention_at(request->message, typed, &length);
        if (person) buffer_format(&out, "@%s", person_as_shown(request->host, person).name);
        if (!person) buffer_add(&out, typed, length = 1);
        typed += length;
    }
    size_t fits = utf8_prefix(buffer_text(&out), most_characters);
    if (fits == out.length) return buffer_text(&out);
    buffer_truncate(&out, fits);
    buffer_add_text(&out, "…");
    return out.data;
}

bool expect_end(struct request *request)
{
    while (take_one_of(request, CHOICES("please", "pls", "thanks", ""))) {
    }
    const char *word = peek_word(request);
    return !word || refuse_usage(request, WORDS("I do not know what `{typed}` means here.",
                                                TEXT("typed", quoted(request, word))));
}

struct message_builder *answer_new(const struct request *request)
{
    return message_new(request->host, request->loaded ? request->loaded->game.number : 0);
}

struct message_builder *refusal_new(const struct request *request)
{
    struct message_builder *builder = answer_new(request);
    builder->is_private = true;
    return builder;
}

/* An answer can overtake the turn's own message, and the clock must start all the same. After a restore, only
 * the post that has the fresh commitment counts. */
static bool may_be_first_sight_of_turn(const struct request *request)
{
    const struct game_row *game = request->loaded ? &request->loaded->game : NULL;
    return game && game->stage == GAME_PLAYING && !game->is_prompt_shown &&
           game->restore_stage == RESTORE_NONE &&
           same_text(request->sender.id, game->seats[game->to_act].person.id);
}

void answer_with(const struct request *request, const struct message_builder *builder)
{
    struct message_builder marked = *builder;
    if (!marked.purpose && may_be_first_sight_of_turn(request)) {
        marked.purpose = PURPOSE_VIEW;
        marked.game = request->loaded->game.number;
        marked.revision = request->loaded->game.revision;
    }
    send_answer(request->host, &marked, &request->origin);
}

void answer(const struct request *request, const struct sentence *sentence)
{
    struct message_builder *builder = answer_new(request);
    say(&builder->text, sentence);
    answer_with(request, builder);
}

void answer_privately(const struct request *request, const struct sentence *sentence)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, sentence);
    answer_with(request, builder);
}

bool refuse(const struct request *request, const struct sentence *sentence)
{
    answer_privately(request, sentence);
    return false;
}

bool refuse_usage(const struct request *request, const struct sentence *sentence)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, sentence);
    say_line(&builder->text,
             WORDS("Use: <{command}>",
                   STYLED("command", command_form(host_arena(request->host), request->command))));
    answer_with(request, builder);
    return false;
}

int64_t request_limit(const struct request *request, const char *name)
{
    return actor_limit(request->host, request_actor(request), name);
}

const struct actor *request_actor(const struct request *request)
{
    const struct incoming *message = request->message;
    const struct actor actor = {
        .person = request->sender,
        .venue = request->origin.venue,
        .is_moderator = message->is_moderator,
        .moderates_only_channel = message->moderates_only_channel,
        .is_direct = message->is_direct,
        .is_unlisted = message->is_unlisted,
        .is_at_terminal = after_prefix(request->origin.venue.channel, "console:"),
        .message = message->id,
        .sent = message->time,
        .received = request->received,
        .written = message->written,
        .lag = message->lag,
        .is_reread = message->is_reread,
        .confirmation = message->confirmation,
        .invitation = request->invitation,
        .position_seen = request->guard,
        .offer_seen = request->offer_seen,
    };
    return arena_bytes(host_arena(request->host), &actor, sizeof actor);
}

const struct actor *request_new_seat(const struct request *request)
{
    struct request outside = *request;
    if (request->origin.thread_game) outside.origin.venue.thread = NULL;
    return request_actor(&outside);
}
