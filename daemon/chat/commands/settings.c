/* `set` and `channel`: one table of keys for both. */
#include <string.h>

#include "adapters/limits.h"
#include "common/strings.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/own_words.h"
#include "daemon/chat/input/paraphrases.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/start_time.h"
#include "daemon/chat/output/direct_turns.h"
#include "daemon/chat/output/looks.h"
#include "daemon/host/community/say.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/people/preferences.h"

enum owner { OF_PERSON = 1, OF_CHANNEL = 2, OF_CHANNEL_THAT_MAY_LOSE_WORDS = 4 };

enum { MOST_ORGANISERS = 50 };

struct key {
    const char *const *names; /* the first is stored */
    unsigned owners;
    const char *about; /* unworded */
    const char *initial;
    const char *const *values; /* all of them; or, with `read`, some to suggest */
    /* Optional. Gives the value to store, or refuses and gives NULL. */
    const char *(*read)(struct request *request);
};

static const char *read_game(struct request *request)
{
    const struct variant *variant = take_variant(request);
    if (variant) return variant->name;
    struct buffer names = {.arena = host_arena(request->host)};
    list_variant_names(&names);
    refuse(request, WORDS("There is no game `{typed}`. Choose from {games}.",
                          TEXT("typed", quoted(request, request->rest)), ONE_OF("games", &names)));
    return NULL;
}

static const char *read_usual_game(struct request *request)
{
    const char *name = read_game(request);
    if (!name) return NULL;
    const struct actor *actor = request_actor(request);
    return respond(request,
                   variant_check_allowed(request->host, variant_find(name), actor->venue.channel, actor))
               ? name
               : NULL;
}

static const char *read_games(struct request *request)
{
    uint32_t named = 0;
    while (peek_word(request)) {
        if (take_if(request, "and")) continue;
        const char *name = read_game(request);
        if (!name) return NULL;
        for (size_t i = 0; i < variant_count(); i++)
            named |= (uint32_t)same_text(name, variant_at(i)->name) << i;
    }
    struct buffer names = {.arena = host_arena(request->host)};
    for (size_t i = 0; i < variant_count(); i++)
        if (named >> i & 1) buffer_format(&names, "%s%s", names.length ? " " : "", variant_at(i)->name);
    if (!names.data) refuse_usage(request, WORDS("Name at least one game."));
    return names.data;
}

static const char *read_clock(struct request *request)
{
    struct time_control control = {0};
    enum taken taken = take_if(request, "off") ? TAKEN : take_clock(request, &control);
    if (taken == NOT_THERE) refuse_clock(request, request->rest);
    return taken == TAKEN ? arena_string(host_arena(request->host), clock_typed(control).text) : NULL;
}

static const char *read_organisers(struct request *request)
{
    if (take_one_of(request, CHOICES("everyone", "anyone", "everybody", "all", "@everyone")))
        return "everyone";
    struct buffer ids = {.arena = host_arena(request->host)};
    const struct person *person;
    for (int count = 0; count < MOST_ORGANISERS && (person = take_mention(request)); count++) {
        buffer_format(&ids, "%s%s", count ? "\n" : "", person->id);
        host_name_organiser(request->host, person);
    }
    if (!ids.data)
        refuse(request,
               PLURAL("Say `moderators` or `everyone`, or mention {count} person.",
                      "Say `moderators` or `everyone`, or mention up to {count} people.", MOST_ORGANISERS));
    return ids.data;
}

static const char *read_zone(struct request *request)
{
    const char *zone = take_zone(request);
    if (!zone)
        refuse(request, WORDS("I know no zone `{typed}`. Name its chief city, as in `Europe/Berlin` or `New "
                              "York`, or give an offset such as `+02:00`, which ignores summer time.",
                              TEXT("typed", quoted(request, request->rest))));
    return zone;
}

static const char *code_of(const struct language *language)
{
    return language ? language_code(language) : ENGLISH_CODE;
}

/* English first, and ending with NULL. */
static const char *const *language_codes(struct arena *arena)
{
    size_t count = 1;
    for (const struct language *language = NULL; (language = language_after(language));)
        count++;
    const char **codes = arena_allocate(arena, count + 1, sizeof *codes);
    const struct language *language = NULL;
    for (size_t i = 0; i < count; i++, language = language_after(language))
        codes[i] = code_of(language);
    return codes;
}

static const char *read_language(struct request *request)
{
    const char *word = take_word(request);
    struct buffer names = {.arena = host_arena(request->host)};
    for (const char *const *code = language_codes(names.arena); *code; code++) {
        const struct language *language = language_named(*code);
        if (same_word(word, *code) || language_suits_locale(language, word) ||
            is_among(word, language_names(language)))
            return *code;
        list_add(&names,
                 WORDS("`{code}` ({name})", TEXT("code", *code), TEXT("name", language_name(language))));
    }
    refuse(request, WORDS("I do not speak `{typed}`. Choose {languages}.",
                          TEXT("typed", quoted(request, word)), ONE_OF("languages", &names)));
    return NULL;
}

static const struct key keys[] = {
    {CHOICES(LANGUAGE_SETTING, "lang"), OF_PERSON | OF_CHANNEL,
     UNWORDED_IN("what a setting does", "the language of messages and of the pieces' letters"), NULL, NULL,
     read_language},
    {CHOICES("boards", "board"), OF_PERSON | OF_CHANNEL,
     UNWORDED_IN("what a setting does", "how boards are drawn"), NULL, CHOICES("picture", "text", "letters"),
     NULL},
    {CHOICES("theme"), OF_PERSON | OF_CHANNEL, UNWORDED_IN("what a setting does", "a picture's colours"),
     NULL, CHOICES("wood", "slate", "contrast"), NULL},
    {CHOICES("orientation"), OF_PERSON | OF_CHANNEL,
     UNWORDED_IN("what a setting does", "who is at the bottom: the player to act, or White"), NULL,
     CHOICES("player", "white"), NULL},
    {CHOICES("confirm"), OF_PERSON, UNWORDED_IN("what a setting does", "preview each turn before it counts"),
     "off", CHOICES("on", "off"), NULL},
    {CHOICES("reminders", "reminder"), OF_PERSON,
     UNWORDED_IN("what a setting does", "where slow games remind you"), "channel",
     CHOICES("dm", "channel", "off"), NULL},
    {CHOICES("turns", "turn"), OF_PERSON,
     UNWORDED_IN("what a setting does", "whether slow games also bring each turn to your direct chat"),
     "channel", CHOICES("dm", "channel"), NULL},
    {CHOICES(SAY_SETTING), OF_PERSON | OF_CHANNEL,
     UNWORDED_IN("what a setting does", "take lines from opponents in other channels"), "on",
     CHOICES("on", "off"), NULL},
    {CHOICES("zone", "timezone", "tz"), OF_PERSON | OF_CHANNEL,
     UNWORDED_IN("what a setting does", "the time zone in which dates are read and shown"), NULL,
     CHOICES("Europe/Berlin", "America/New_York", "UTC"), read_zone},
    {CHOICES("game", "variant"), OF_CHANNEL, UNWORDED_IN("what a setting does", "what a plain play means"),
     NULL, CHOICES("standard", "dice", "extreme"), read_usual_game},
    {CHOICES("clock"), OF_CHANNEL,
     UNWORDED_IN("what a setting does", "the clock, unless a challenge names one"), "none",
     CHOICES("10+5", "3d", "none"), read_clock},
    {CHOICES("games", "allowed", "allow", "variants"), OF_CHANNEL,
     UNWORDED_IN("what a setting does", "which may be played"), "all", CHOICES("all", "dice chaos"),
     read_games},
    {CHOICES("organisers", "organizers", "organise", "organize"), OF_CHANNEL,
     UNWORDED_IN("what a setting does", "who may create tournaments"), "moderators",
     CHOICES("moderators", "everyone"), read_organisers},
    {CHOICES("threads", "thread"), OF_CHANNEL, UNWORDED_IN("what a setting does", "give each game a thread"),
     "off", CHOICES("on", "off"), NULL},
    {CHOICES("captions", "caption"), OF_CHANNEL_THAT_MAY_LOSE_WORDS,
     UNWORDED_IN("what a setting does", "send a picture and its words as one message"), "on",
     CHOICES("on", "off"), NULL},
    {CHOICES("notices", "notice"), OF_CHANNEL_THAT_MAY_LOSE_WORDS,
     UNWORDED_IN("what a setting does", "mark answers as a bot's, which some bridges drop"), "on",
     CHOICES("on", "off"), NULL},
};

static const struct {
    const char *typed, *meant;
} synonyms[] = {
    {"pictures", "picture"}, {"image", "picture"}, {"images", "picture"},
    {"unicode", "text"},     {"ascii", "letters"}, {"high-contrast", "contrast"},
    {"turn", "player"},      {"auto", "player"},   {"direct", "dm"},
    {"yes", "on"},           {"true", "on"},       {"no", "off"},
    {"false", "off"},        {"none", "off"},
};

static enum owner owner_kind(const struct request *request)
{
    return same_text(request->command->spec.name, "set") ? OF_PERSON : OF_CHANNEL;
}

static bool applies(const struct request *request, const struct key *key)
{
    if (key->owners != OF_CHANNEL_THAT_MAY_LOSE_WORDS) return key->owners & owner_kind(request);
    return owner_kind(request) == OF_CHANNEL && network_limits(request->origin.venue.channel)->may_lose_words;
}

static const char *owner_of(const struct request *request)
{
    return owner_kind(request) == OF_PERSON ? request->sender.id
                                            : settings_channel(request->host, request->origin.venue.channel);
}

static const char *const *choices_of(const struct request *request, const struct key *key)
{
    return key->read == read_language ? language_codes(host_arena(request->host)) : key->values;
}

static struct buffer values_of(const struct request *request, const struct key *key)
{
    struct buffer list = {.arena = host_arena(request->host)};
    for (const char *const *value = choices_of(request, key); *value; value++)
        list_add_code(&list, *value);
    return list;
}

/* What holds for an owner who has not chosen. A person then has the channel's looks. */
static const char *value_by_default(const struct request *request, const struct key *key)
{
    const char *channel = request->origin.venue.channel, *name = key->names[0];
    if (key->initial) return key->initial;
    if (key->read == read_usual_game) return channel_settings_of(request->host, channel).game->name;
    if (key->read == read_zone) return zone_for(request->host, NULL, channel);
    if (key->read == read_language) return code_of(language_of(request->host, channel));
    struct looks looks = looks_for(request->host, NULL, channel);
    if (same_text(name, "theme")) return theme_name(looks.theme);
    if (same_text(name, "orientation")) return looks.orientation == FACING_WHITE ? "white" : "player";
    return looks.look ? looks.look : request->host->draws_pictures ? LOOK_PICTURE : LOOK_TEXT;
}

static const char *organisers_words(struct host *host, const char *ids)
{
    char *rest = arena_string(host_arena(host), ids);
    struct buffer list = {.arena = host_arena(host)};
    list_add(&list, WORDS("moderators"));
    for (const char *id; (id = strsep(&rest, "\n"));) {
        const char *name = chosen_by(host, id, ORGANISER_NAME);
        list_next(&list);
        styled_add_person(&list, &(struct person){id, name ? name : id}, false);
    }
    return unworded(list.arena, WORDS_IN("a whole list", "{items}", ALL_OF("items", &list)));
}

/* Styled. Keys and values are the words that are typed, so they are not translated. */
static const char *value_in_effect(const struct request *request, const struct key *key)
{
    const char *value = chosen_by(request->host, owner_of(request), key->names[0]);
    if (value && key->read == read_organisers && strchr(value, ':'))
        return organisers_words(request->host, value);
    struct buffer code = {.arena = host_arena(request->host)};
    add_code(&code, !value || same_text(value, "noclock") ? value_by_default(request, key) : value);
    return code.data;
}

static void add_key(const struct request *request, struct message_builder *builder, const struct key *key)
{
    struct buffer values = values_of(request, key);
    const char *template = key->read ? TEMPLATE("`{key}`: {value} ({purpose}, such as {values})")
                                     : TEMPLATE("`{key}`: {value} ({purpose}: {values})");
    say_line(&builder->text,
             WORDS_FROM(template, TEXT("key", key->names[0]), STYLED("value", value_in_effect(request, key)),
                        STYLED("purpose", key->about), ONE_OF("values", &values)));
}

static void list_keys(const struct request *request, struct message_builder *builder, const struct key *only)
{
    for (const struct key *key = keys; key < keys + COUNT_OF(keys); key++)
        if (applies(request, key) && (!only || key == only)) add_key(request, builder, key);
    say_line(&builder->text, WORDS("Change one with <{command} KEY VALUE>. The value `default` undoes that.",
                                   TEXT("command", request->command->spec.name)));
    builder->is_private = true;
    answer_with(request, builder);
}

static const char *read_choice(struct request *request, const struct key *key)
{
    const char *word = take_word(request), *meant = word;
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (same_word(word, synonyms[i].typed)) meant = synonyms[i].meant;
    for (const char *const *value = key->values; *value; value++)
        if (same_word(meant, *value)) return *value;
    struct buffer values = values_of(request, key);
    refuse(request, WORDS("`{key}` cannot be `{typed}`. It can be {values}.", TEXT("key", key->names[0]),
                          TEXT("typed", quoted(request, word)), ONE_OF("values", &values)));
    return NULL;
}

static const struct key *take_key(struct request *request)
{
    /* Whoever wants another language may know no English. */
    if (same_text(phrase_in_english(peek_word(request)), LANGUAGE_SETTING) && take_word(request)) return keys;
    for (const struct key *key = keys; key < keys + COUNT_OF(keys); key++)
        if (applies(request, key) && take_one_of(request, key->names)) return key;
    return NULL;
}

/* They change with the language, and with them what a move means. */
static void add_piece_letters(const struct request *request, struct message_builder *builder)
{
    if (owner_kind(request) == OF_PERSON && !is_in_private(request)) {
        say(&builder->text,
            WORDS("It holds for what only you see. Messages here stay in the channel's language."));
        return;
    }
    say(&builder->text, WORDS("In moves, the king is `{king}`, the queen `{queen}`, the rook `{rook}`, the "
                              "bishop `{bishop}` and the knight `{knight}`.",
                              MOVES("king", "K"), MOVES("queen", "Q"), MOVES("rook", "R"),
                              MOVES("bishop", "B"), MOVES("knight", "N")));
}

static void change_key(struct request *request, const struct key *key)
{
    const char *value = NULL;
    if (!take_one_of(request, CHOICES("default", "reset", key->initial))) {
        value = key->read ? key->read(request) : read_choice(request, key);
        if (!value) return;
    }
    if (!expect_end(request)) return;
    bool is_own = owner_kind(request) == OF_PERSON;
    const struct actor *actor = request_actor(request);
    if (is_own)
        host_set_preference(request->host, actor, key->names[0], value);
    else if (!respond(request, host_set_channel_preference(request->host, actor, key->names[0], value)))
        return;
    const char *direct_chat = direct_chat_of(request->host, request->sender.id);
    if (direct_chat) host_carry_language(request->host, request->sender.id, direct_chat);
    struct message_builder *builder = is_own ? refusal_new(request) : answer_new(request);
    const char *template = is_own ? TEMPLATE("Your `{key}` setting is now: {value}.")
                                  : TEMPLATE("This channel's `{key}` setting is now: {value}.");
    say(&builder->text,
        WORDS_FROM(template, TEXT("key", key->names[0]), STYLED("value", value_in_effect(request, key))));
    if (key->read == read_language) add_piece_letters(request, builder);
    answer_with(request, builder);
}

static void set(struct request *request)
{
    struct message_builder *builder = answer_new(request);
    const char *equals = strchr(request->rest, '=');
    if (equals)
        request->rest = arena_format(host_arena(request->host), "%.*s %s", (int)(equals - request->rest),
                                     request->rest, equals + 1);
    take_one_of(request, CHOICES("default", "time"));
    const struct key *key = take_key(request);
    take_if(request, "to");
    const char *word = peek_word(request);
    if (!key && word)
        say_line(&builder->text, WORDS("There is no setting `{typed}`. These are the ones there are:",
                                       TEXT("typed", quoted(request, word))));
    if (!key || !word)
        list_keys(request, builder, key);
    else if (owner_kind(request) == OF_PERSON ||
             respond(request, channel_check_settable(request->host, request_actor(request))))
        change_key(request, key);
}

static void suggest_for_set(struct request *request, struct suggestions *found)
{
    const struct key *key = take_key(request);
    if (same_text(found->option, "key")) {
        for (key = keys; key < keys + COUNT_OF(keys); key++)
            if (applies(request, key))
                suggest(request, found,
                        arena_format(host_arena(request->host), "%s: %s", key->names[0], key->about),
                        key->names[0]);
    } else if (key && key->read == read_usual_game) {
        suggest_variants(request, found);
    } else if (key) {
        for (const char *const *value = choices_of(request, key); *value; value++)
            suggest(request, found,
                    key->read == read_language ? language_name(language_named(*value)) : *value, *value);
        suggest(request, found, "default", "default");
    }
}

#define KEY_AND_VALUE                                                                                        \
    OPTIONS({"key", TEMPLATE("Which setting"), OPTION_TEXT, .completes = true},                              \
            {"value", TEMPLATE("Its new value"), OPTION_TEXT, .completes = true})

const struct command setting_commands[] = {
    {
        {"set", "player set", TEMPLATE("Show or change your own settings"), KEY_AND_VALUE},
        .usage = TEMPLATE("[KEY VALUE]"),
        .detail = TEMPLATE(
            "boards picture, text or letters; theme wood, slate or contrast; orientation player or white; "
            "confirm on or off; reminders dm, channel or off; turns dm or channel; say on or off; zone, such "
            "as "
            "Europe/Berlin; language, such as de."),
        .aliases = "settings",
        .topic = TOPIC_PERSONAL,
        .run = set,
        .suggest = suggest_for_set,
    },
    {
        {"channel", "moderate channel", TEMPLATE("Show or change this channel's settings"), KEY_AND_VALUE},
        .usage = TEMPLATE("[KEY VALUE]"),
        .detail = TEMPLATE(
            "game and clock are what a plain play means; games lists those that are allowed; organisers is "
            "moderators, everyone or some people; threads on gives each game a thread; say off keeps out "
            "lines from other channels. boards, theme, "
            "orientation and zone are as for set, and hold for anyone who has not chosen. language is that "
            "of all public messages, and of the pieces' letters."),
        .aliases = "room",
        .topic = TOPIC_MODERATORS,
        .run = set,
        .suggest = suggest_for_set,
    },
    {.spec.name = NULL},
};
