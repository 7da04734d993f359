#include "daemon/chat/input/own_language.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/host/people/preferences.h"

#define OFFERED_KEY "language-offered"

const struct alphabets *alphabets_for(const struct request *request, const struct loaded_game *loaded)
{
    struct host *host = request->host;
    const char *person = request->sender.id, *here = request->origin.venue.channel, *other = here;
    enum seat seat;
    /* Turns come to a direct chat in their channel's language, unless the player has chosen one. */
    if (request->message->is_direct && person && seat_of_person(&loaded->game, person, &seat))
        other = loaded->game.seats[seat].venue.channel;
    struct alphabets alphabets = {{language_piece_letters(language_of(host, here)),
                                   language_piece_letters(language_for(host, person, other))},
                                  MOST_ALPHABETS};
    if (!alphabets.letters[0] && !alphabets.letters[1]) return NULL;
    return arena_bytes(host_arena(host), &alphabets, sizeof alphabets);
}

bool text_is_notation(const char *text, bool any_letter)
{
    if (text_is_steps(text, any_letter)) return true;
    for (const struct language *language = NULL; (language = language_after(language));)
        if (text_is_steps_in(text, false, &(struct alphabets){{language_piece_letters(language)}, 1}))
            return true;
    return false;
}

/* False if no language on offer suits it. */
static bool find_for_locale(const char *locale, const struct language **language)
{
    for (*language = NULL; !language_suits_locale(*language, locale);)
        if (!(*language = language_after(*language))) return false;
    return true;
}

void offer_language(const struct request *request)
{
    struct host *host = request->host;
    const struct incoming *message = request->message;
    const struct language *language;
    if (!message->locale || !request->origin.token || !find_for_locale(message->locale, &language) ||
        language == language_of(host, message->channel) || has_chosen_language(host, request->sender.id) ||
        chosen_by(host, request->sender.id, OFFERED_KEY))
        return;
    const char *code = language ? language_code(language) : ENGLISH_CODE;
    host_set_preference(host, request_actor(request), OFFERED_KEY, code);

    /* It is worded at once, in the language that it offers. */
    struct message_builder *builder = message_new(host, 0);
    struct buffer text = {.arena = host_arena(host)};
    say(&text, WORDS("I also speak {language}. <set language {code}> changes what only you see.",
                     TEXT("language", language_name(language)), TEXT("code", code)));
    message_add_action(builder,
                       &(struct action){.label = worded(text.arena, language, WORDS_IN("button", "For me")),
                                        .command = arena_format(text.arena, "set language %s", code),
                                        .style = ACTION_MAIN});
    if (message->is_moderator && !message->is_direct) {
        say(&text,
            WORDS("<channel language {code}> changes it for everyone here, with the letters of the pieces.",
                  TEXT("code", code)));
        message_add_action(
            builder,
            &(struct action){.label = worded(text.arena, language, WORDS_IN("button", "For this channel")),
                             .command = arena_format(text.arena, "channel language %s", code)});
    }
    word_styled(&builder->text, language, text.data);
    builder->is_private = true;
    answer_with(request, builder);
}

const char *word_for_match(const struct request *request)
{
    /* Translators: one short word. A match is named by it and a number. */
    const struct sentence *word = WORDS_IN("the name of a match", "Match");
    return worded(host_arena(request->host), language_of(request->host, request->origin.venue.channel), word);
}

const struct reading *reading_as_typed(const struct request *request, const struct reading *reading)
{
    if (!request->own_words) return reading;
    struct reading *copy = arena_allocate(host_arena(request->host), 1, sizeof *copy);
    *copy = *reading;
    copy->text = request->own_words;
    copy->length = strlen(request->own_words);
    return copy;
}
