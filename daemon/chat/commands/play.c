/* `play`, `rematch` and `ready`. */
#include <ctype.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/game_terms.h"
#include "daemon/chat/input/match_terms.h"
#include "daemon/chat/input/own_options.h"
#include "daemon/chat/input/pasted_fen.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/saved_armies.h"
#include "daemon/computer/computer.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/people/preferences.h"
#include "rules/notation/notation.h"

struct wishes {
    struct challenge challenge;
    bool names_colour, names_clock, names_crowd, is_solo;
};

static enum taken amiss(const struct request *request, const struct sentence *why)
{
    refuse(request, why);
    return TAKEN_AMISS;
}

enum { SOLO_LEVEL = 2 };

static enum taken wish_variant(struct request *request, struct wishes *wishes)
{
    struct request at_name = *request;
    const struct variant *variant = take_variant(request), *earlier = wishes->challenge.variant;
    if (!variant) return NOT_THERE;
    if (earlier && earlier != variant)
        return amiss(request, WORDS("That names two games, `{first}` and `{second}`. Choose one.",
                                    TEXT("first", earlier->name), TEXT("second", variant->name)));
    wishes->challenge.variant = variant;
    wishes->is_solo |= variant->solo_name && take_phrase(&at_name, variant->solo_name);
    return TAKEN;
}

static enum taken wish_clock(struct request *request, struct wishes *wishes)
{
    enum taken taken = take_clock(request, &wishes->challenge.control);
    if (taken != TAKEN) return taken;
    if (wishes->names_clock) return amiss(request, WORDS("That names two clocks. Choose one."));
    wishes->names_clock = true;
    return TAKEN;
}

/* The name of a pace stands for its usual clock, unless one is given as well. */
static enum taken wish_pace(struct request *request, struct wishes *wishes)
{
    struct time_control usual;
    if (!take_pace(request, &usual)) return NOT_THERE;
    if (!wishes->names_clock) wishes->challenge.control = usual;
    return TAKEN;
}

static enum taken wish_level(struct request *request, struct wishes *wishes)
{
    int64_t level = COMPUTER_USUAL_LEVEL;
    take_if(request, "level");
    if (take_one_of(request, CHOICES("easy", "beginner")))
        level = 1;
    else if (take_if(request, "hard"))
        level = COMPUTER_LEVELS;
    else
        take_if(request, "medium");
    /* The 3 of "computer 3 days" is no level. */
    enum taken clock = wish_clock(request, wishes);
    if (clock == TAKEN_AMISS) return clock;
    if (clock == NOT_THERE) take_integer(request, 0, INT64_MAX, &level);
    /* A level of 0 would mean no computer at all, so the host is given another that it refuses. */
    wishes->challenge.computer_level = level < 1 || level > COMPUTER_LEVELS ? -1 : (int)level;
    return TAKEN;
}

/* As in `computer2`, or the last word of `computer white 2`. */
static bool is_at_level(struct request *request, const struct wishes *wishes)
{
    const char *joined = after_prefix_any_case(skip_spaces(request->rest), "computer");
    if (joined && isdigit((unsigned char)*joined)) {
        request->rest = joined;
        return true;
    }
    struct request ahead = *request;
    int64_t level;
    return same_word(peek_word(request), "level") ||
           after_own_option(request, skip_spaces(request->rest), "level") ||
           (wishes->challenge.computer_level && take_integer(&ahead, 1, COMPUTER_LEVELS, &level));
}

static enum taken wish_opponent(struct request *request, struct wishes *wishes)
{
    const struct person *person = take_mention(request);
    bool is_computer = person ? same_text(person->id, "self")
                              : is_at_level(request, wishes) ||
                                    take_one_of(request, CHOICES("computer", "cpu", "bot", "ai", "you"));
    if (!person && !is_computer) return NOT_THERE;
    if (wishes->challenge.opponent.id || (wishes->challenge.computer_level && !is_computer))
        return amiss(request, WORDS("That names two opponents. A game has one."));
    if (is_computer) return wish_level(request, wishes);
    wishes->challenge.opponent = *person;
    return TAKEN;
}

/* `channel v channel` is the two halves too. */
static enum taken wish_crowd(struct request *request, struct wishes *wishes)
{
    struct challenge *challenge = &wishes->challenge;
    if (take_if(request, "halves")) {
        challenge->crowd = CROWD_HALVES;
    } else if (take_one_of(request, CHOICES("channel", "room", "crowd"))) {
        if (challenge->crowd != CROWD_HALVES)
            challenge->crowd = wishes->names_crowd ? CROWD_HALVES : CROWD_PLAYS;
        wishes->names_crowd = true;
    } else if (take_if(request, "window")) {
        if (!take_span(request, &challenge->vote_window) || challenge->vote_window <= 0)
            return amiss(request, WORDS("Say how long each vote lasts, as in `window 30s` or `window 6h`."));
    } else if (take_if(request, "vote")) {
        take_if(request, "chess");
    } else {
        return NOT_THERE;
    }
    if (!challenge->crowd) challenge->crowd = CROWD_PLAYS;
    return TAKEN;
}

static enum taken wish_colour(struct request *request, struct wishes *wishes)
{
    static const char *const words[] = {[FIRST_A] = "white", [FIRST_B] = "black", [FIRST_BY_LOT] = "random"};
    for (enum first_seat first = FIRST_A; first <= FIRST_BY_LOT; first++) {
        if (!take_if(request, words[first])) continue;
        if (wishes->names_colour && wishes->challenge.first != first)
            return amiss(request, WORDS("That names two colours. Name your own, or none to draw lots."));
        wishes->challenge.first = first;
        wishes->names_colour = true;
        return TAKEN;
    }
    return NOT_THERE;
}

static enum taken wish_army(struct request *request, struct wishes *wishes)
{
    if (!take_if(request, "army")) return NOT_THERE;
    wishes->challenge.army.is_named = true;
    return take_army(request, &wishes->challenge.army.text) ? TAKEN : TAKEN_AMISS;
}

static enum taken wish_fen(struct request *request, struct wishes *wishes)
{
    struct pasted_fen pasted =
        pasted_fen_read(host_arena(request->host), request->rest + strspn(request->rest, " ,;"));
    if (!pasted.has_board && !pasted.is_link && !take_if(request, "fen")) return NOT_THERE;
    if (!pasted.fen && pasted.is_link)
        return amiss(
            request,
            WORDS("That link holds no position, and I do not open links. Copy the FEN from its page."));
    if (!pasted.fen) return amiss(request, WORDS("Give the position after `fen`."));
    if (wishes->challenge.fen) return amiss(request, WORDS("That names two positions. Choose one."));
    wishes->challenge.fen = pasted.fen;
    request->rest = pasted.end;
    return TAKEN;
}

static enum taken wish_flag(struct request *request, struct wishes *wishes)
{
    if (take_if(request, "rated"))
        wishes->challenge.is_rated = true;
    else if (take_one_of(request, CHOICES("unrated", "casual")))
        wishes->challenge.is_rated = false;
    else if (take_if(request, "invite"))
        wishes->challenge.is_invitation = true;
    else if (take_if(request, "now"))
        wishes->challenge.begins_at_once = true;
    else if (!take_one_of(request, CHOICES("against", "with", "vs", "v", "as", "the", "a", "game", "of", "to",
                                           "some", "match", "anyone", "someone", "please", "")))
        return NOT_THERE;
    return TAKEN;
}

static bool refuse_unknown_game(struct request *request, const char *typed, bool has_opponent)
{
    struct message_builder *builder = refusal_new(request);
    struct buffer names = {.arena = host_arena(request->host)};
    list_variant_names(&names);
    say(&builder->text,
        WORDS("There is no game or option `{typed}`. Choose from {games}, or see <help play>.",
              TEXT("typed", typed), ONE_OF("games", &names)));
    if (!has_opponent) say(&builder->text, WORDS("To name an opponent, mention them with @."));
    answer_with(request, builder);
    return false;
}

static bool suggest_variant(const struct request *request, const char *word, const struct variant *meant)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS("There is no game `{typed}`. Did you mean <play {name}>?",
                              TEXT("typed", quoted(request, word)), TEXT("name", meant->name)));
    ask_to_correct(request, builder, word, meant->name);
    answer_with(request, builder);
    return false;
}

static bool refuse_wish(struct request *request, const struct challenge *challenge)
{
    const char *word = peek_word(request), *typed = quoted(request, word);
    const struct variant *meant = variant_misspelt(word);
    bool has_opponent = challenge->opponent.id || challenge->computer_level;
    bool may_be_name = isalpha((unsigned char)*word);
    if (meant) return suggest_variant(request, word, meant);
    if (*word == '@')
        return refuse(
            request,
            WORDS("I cannot tell who `{typed}` is. Pick them from the list that comes up as you type @.",
                  TEXT("typed", typed)));
    if (same_word(word, "friend"))
        return refuse(request,
                      WORDS("Mention your friend with @, or get a code for them with <play invite>."));
    if (may_be_name && text_is_steps(word, false))
        return refuse(request, WORDS("To play that move, send <move {typed}>.", TEXT("typed", typed)));
    if (!word[strspn(word, "0123456789")]) return refuse_clock(request, word);
    if (!challenge->variant) return refuse_unknown_game(request, typed, has_opponent);

    const char *template = TEMPLATE("I do not know what `{typed}` means here.");
    if (may_be_name && challenge->variant->uses_armies && !challenge->army.is_named)
        template = TEMPLATE("I do not know what `{typed}` means here. To bring an army, write `army "
                            "{typed}`. To name an opponent, mention them with @.");
    else if (may_be_name && !has_opponent)
        template =
            TEMPLATE("I do not know what `{typed}` means here. To name an opponent, mention them with @.");
    return refuse_usage(request, WORDS_FROM(template, TEXT("typed", typed)));
}

static bool read_wishes(struct request *request, struct wishes *wishes)
{
    static enum taken (*const readers[])(struct request *, struct wishes *) = {
        wish_fen,   wish_variant, wish_clock, wish_pace, wish_opponent,
        wish_crowd, wish_colour,  wish_army,  wish_flag,
    };
    while (peek_word(request)) {
        enum taken taken = NOT_THERE;
        for (size_t i = 0; i < COUNT_OF(readers) && taken == NOT_THERE; i++)
            taken = readers[i](request, wishes);
        if (taken == TAKEN_AMISS) return false;
        if (taken == NOT_THERE) return refuse_wish(request, &wishes->challenge);
    }
    return true;
}

static bool names_match(struct request ahead)
{
    /* An army may have any name. */
    while (peek_word(&ahead) && !is_at_best_of(ahead))
        if (same_word(take_word(&ahead), "army")) take_word(&ahead);
    return peek_word(&ahead) != NULL;
}

static void play(struct request *request)
{
    if (names_match(*request)) {
        run_match(request);
        return;
    }
    struct channel_settings settings = channel_settings_of(request->host, request->origin.venue.channel);
    struct wishes wishes = {.challenge = {.first = FIRST_BY_LOT, .control = settings.control}};
    struct challenge *challenge = &wishes.challenge;
    if (!read_wishes(request, &wishes)) return;
    if (wishes.is_solo &&
        (challenge->opponent.id || challenge->is_invitation || challenge->crowd == CROWD_HALVES)) {
        refuse(
            request,
            WORDS("That game is played alone, against the computer. With someone else it is <play {game}>.",
                  TEXT("game", challenge->variant->name)));
        return;
    }
    if (wishes.is_solo && !challenge->computer_level) challenge->computer_level = SOLO_LEVEL;
    if (!challenge->variant)
        challenge->variant = challenge->army.is_named ? variant_for_armies() : settings.game;
    respond_to_new_game(request, host_challenge(request->host, request_new_seat(request), *challenge));
}

static void ready(struct request *request)
{
    respond(request, host_ready(request->host, request->loaded, request_actor(request)));
}

static void rematch(struct request *request)
{
    respond_to_new_game(request, host_rematch(request->host, request->loaded, request_actor(request)));
}

static void suggest_for_play(struct request *request, struct suggestions *found)
{
    suggest_game_terms(request, found);
    if (same_text(found->option, "army")) suggest_armies(request, found);
}

const struct command play_commands[] = {
    {
        {"play", "chess play", TEMPLATE("Challenge someone, anyone or the computer"),
         OPTIONS(
             VARIANT_OPTION,
             {"opponent", TEMPLATE("Whom to challenge; leave it out for anyone"), OPTION_PERSON, .lead = "",
              .menu_name = TEMPLATE("Challenge to chess")},
             {"computer", TEMPLATE("Play the computer at this level"), OPTION_INTEGER,
              .lead = "computer level ", .least = 1, .most = COMPUTER_LEVELS},
             {"colour", TEMPLATE("Your colour; leave it out to draw lots"), OPTION_TEXT,
              .choices = CHOICES("white", "black")},
             {"clock", TEMPLATE("10+5 for a live game, or 3d for each turn"), OPTION_TEXT, .completes = true},
             {"rated", TEMPLATE("Count it toward ratings"), OPTION_FLAG, .lead = "rated"},
             {"army", TEMPLATE("Your army, in Chess Evolved"), OPTION_TEXT, .lead = "army ",
              .completes = true},
             {"fen", TEMPLATE("A position to begin from"), OPTION_TEXT, .lead = "fen "},
             {"vote", TEMPLATE("Let this channel play by vote, as one side or as both"), OPTION_TEXT,
              .lead = "", .choices = CHOICES("channel", "halves")},
             {"window", TEMPLATE("How long each vote lasts, such as 30s or 6h"), OPTION_TEXT,
              .lead = "window "},
             {"invite", TEMPLATE("Get a code that works in any other channel or network"), OPTION_FLAG,
              .lead = "invite"})},
        .usage =
            TEMPLATE("[GAME] [@PERSON | computer [1-5]] [white | black] [10+5 | 3d] [rated] [army NAME] [fen "
                     "FEN] [invite] [now] [channel | halves] [window 1m]"),
        .detail = TEMPLATE(
            "Options come in any order. With no opponent, anyone may accept. 10+5 is minutes each and "
            "seconds added a turn; 12h or 3d is for each turn. Unless you say otherwise it is the "
            "channel's game and clock, unrated, with colours by lot. invite gives a code for someone "
            "in another channel or network. now skips ready in a game against the computer that has no dice "
            "and no armies. channel seats this channel, which votes on its turns: against you, or against "
            "whomever you name or invite. halves splits it in two."),
        .aliases = "challenge, new",
        .topic = TOPIC_START,
        .run = play,
        .suggest = suggest_for_play,
    },
    {
        {"ready", "chess ready", TEMPLATE("Begin a game that has been set up for you"),
         OPTIONS(GAME_OPTION,
                 {"all", TEMPLATE("Every tournament game that waits for you"), OPTION_FLAG, .lead = "all"})},
        .detail = TEMPLATE("Against the computer, in a tournament, or once you have seen a home-made army. "
                           "ready all begins every tournament game that waits for you."),
        .topic = TOPIC_START,
        .target = TARGET_SET_UP,
        .run = ready,
    },
    {
        {"rematch", "chess rematch", TEMPLATE("Play your last opponent again, with colours swapped"),
         OPTIONS(GAME_OPTION)},
        .topic = TOPIC_START,
        .target = TARGET_FINISHED,
        .run = rematch,
    },
    {.spec.name = NULL},
};
