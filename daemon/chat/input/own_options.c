#include "daemon/chat/input/own_options.h"

#include <string.h>

#include "common/language.h"
#include "common/strings.h"
#include "daemon/chat/input/paraphrases.h"
#include "daemon/host/people/languages.h"

/* A row is all that an option needs, if it is read with take_if() or take_phrase(). */
static const struct sentence *const options[] = {
    /* Translators: in the context "typed option", list with commas every form that people type for this word
       after a command, as in "play dice rated white against the computer" or "help clocks". */
    WORDS_IN("typed option", "rated"),      WORDS_IN("typed option", "unrated"),
    WORDS_IN("typed option", "white"),      WORDS_IN("typed option", "black"),
    WORDS_IN("typed option", "random"),     WORDS_IN("typed option", "computer"),
    WORDS_IN("typed option", "level"),      WORDS_IN("typed option", "easy"),
    WORDS_IN("typed option", "medium"),     WORDS_IN("typed option", "hard"),
    WORDS_IN("typed option", "invite"),     WORDS_IN("typed option", "now"),
    WORDS_IN("typed option", "channel"),    WORDS_IN("typed option", "halves"),
    WORDS_IN("typed option", "army"),       WORDS_IN("typed option", "against"),
    WORDS_IN("typed option", "with"),       WORDS_IN("typed option", "the"),
    WORDS_IN("typed option", "a"),          WORDS_IN("typed option", "game"),
    WORDS_IN("typed option", "of"),         WORDS_IN("typed option", "chess"),
    WORDS_IN("typed option", "please"),     WORDS_IN("typed option", "all"),
    WORDS_IN("typed option", "off"),        WORDS_IN("typed option", "page"),
    WORDS_IN("typed option", "language"),   WORDS_IN("typed option", "then"),
    WORDS_IN("typed option", "if"),         WORDS_IN("typed option", "any"),
    WORDS_IN("typed option", "clear"),      WORDS_IN("typed option", "standard"),
    WORDS_IN("typed option", "dice"),       WORDS_IN("typed option", "dice-classic"),
    WORDS_IN("typed option", "extreme"),    WORDS_IN("typed option", "chaos"),
    WORDS_IN("typed option", "sade"),       WORDS_IN("typed option", "evolved"),
    WORDS_IN("typed option", "bullet"),     WORDS_IN("typed option", "blitz"),
    WORDS_IN("typed option", "rapid"),      WORDS_IN("typed option", "correspondence"),
    WORDS_IN("typed option", "no clock"),   WORDS_IN("typed option", "per turn"),
    WORDS_IN("typed option", "seconds"),    WORDS_IN("typed option", "minutes"),
    WORDS_IN("typed option", "hours"),      WORDS_IN("typed option", "day"),
    WORDS_IN("typed option", "week"),       WORDS_IN("typed option", "swiss"),
    WORDS_IN("typed option", "roundrobin"), WORDS_IN("typed option", "knockout"),
    WORDS_IN("typed option", "arena"),      WORDS_IN("typed option", "league"),
    WORDS_IN("typed option", "match"),      WORDS_IN("typed option", "rounds"),
    WORDS_IN("typed option", "every"),      WORDS_IN("typed option", "daily"),
    WORDS_IN("typed option", "in"),         WORDS_IN("typed option", "at"),
    WORDS_IN("typed option", "on"),         WORDS_IN("typed option", "and"),
    WORDS_IN("typed option", "today"),      WORDS_IN("typed option", "tomorrow"),
    WORDS_IN("typed option", "monday"),     WORDS_IN("typed option", "tuesday"),
    WORDS_IN("typed option", "wednesday"),  WORDS_IN("typed option", "thursday"),
    WORDS_IN("typed option", "friday"),     WORDS_IN("typed option", "saturday"),
    WORDS_IN("typed option", "sunday"),     WORDS_IN("typed option", "january"),
    WORDS_IN("typed option", "february"),   WORDS_IN("typed option", "march"),
    WORDS_IN("typed option", "april"),      WORDS_IN("typed option", "may"),
    WORDS_IN("typed option", "june"),       WORDS_IN("typed option", "july"),
    WORDS_IN("typed option", "august"),     WORDS_IN("typed option", "september"),
    WORDS_IN("typed option", "october"),    WORDS_IN("typed option", "november"),
    WORDS_IN("typed option", "december"),   WORDS_IN("typed option", "topics"),
    WORDS_IN("typed option", "starting"),   WORDS_IN("typed option", "learning"),
    WORDS_IN("typed option", "turns"),      WORDS_IN("typed option", "endings"),
    WORDS_IN("typed option", "clocks"),     WORDS_IN("typed option", "fairness"),
    WORDS_IN("typed option", "records"),    WORDS_IN("typed option", "armies"),
    WORDS_IN("typed option", "community"),  WORDS_IN("typed option", "tournaments"),
    WORDS_IN("typed option", "series"),     WORDS_IN("typed option", "organising"),
    WORDS_IN("typed option", "arbiters"),   WORDS_IN("typed option", "teams"),
    WORDS_IN("typed option", "captains"),   WORDS_IN("typed option", "personal"),
    WORDS_IN("typed option", "moderators"),
};

static const struct sentence *option_named(const char *english)
{
    for (size_t i = 0; english && i < COUNT_OF(options); i++)
        if (*english == *options[i]->template && same_text(english, options[i]->template)) return options[i];
    return NULL;
}

/* Buttons carry English. */
static bool is_spoken(const struct request *request, const struct language *language)
{
    const struct incoming *message = request->message;
    return message && message->kind != INCOMING_ACTION &&
           (language == language_of(request->host, message->channel) ||
            language == language_for(request->host, message->sender.id, message->channel));
}

/* With no request, every language counts. */
static const char *after_option(const struct request *request, const char *text, const char *english)
{
    const struct sentence *option = option_named(english);
    for (const struct language *language = NULL; option && (language = language_after(language));) {
        const char *end = after_any(text, language_entry(language, option->context, option->template));
        if (end && (!request || is_spoken(request, language))) return end;
    }
    return NULL;
}

const char *after_own_option(const struct request *request, const char *text, const char *english)
{
    return after_option(request, text, english);
}

const char *after_option_in_any_language(const char *text, const char *english)
{
    return after_option(NULL, text, english);
}

bool take_own_option(struct request *request, const char *english)
{
    const char *end = after_option(request, request->rest + strspn(request->rest, " \t\n,;"), english);
    if (!end) return false;
    end += strspn(end, "!?:.,;");
    if (*end && !strchr(" \t\n<", *end)) return false;
    request->rest = end;
    return true;
}

const char *take_own_unit(struct request *request)
{
    static const char *const units[] = {"seconds", "minutes", "hours", "day", "week"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (take_own_option(request, units[i])) return units[i];
    return NULL;
}
