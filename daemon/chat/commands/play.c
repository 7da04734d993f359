/* `play`, `rematch` and `ready`. */
#include <ctype.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/commands/challenges.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/output/armies.h"
#include "daemon/computer/computer.h"
#include "daemon/host/people/preferences.h"

struct wishes {
    struct terms terms;
    struct person opponent;
    const char *army;
    bool names_army, names_colour, names_clock;
};

PRINTF_LIKE(2, 3)
static enum taken amiss(const struct request *request, const char *format, ...)
{
    struct message_builder *builder = refusal_new(request);
    va_list arguments;
    va_start(arguments, format);
    styled_vadd(&builder->text, format, arguments);
    va_end(arguments);
    answer_with(request, builder);
    return TAKEN_AMISS;
}

static enum taken wish_variant(struct request *request, struct wishes *wishes)
{
    const struct variant *variant = take_variant(request), *earlier = wishes->terms.variant;
    if (!variant) return NOT_THERE;
    if (earlier && earlier != variant)
        return amiss(request, "That names two games, `%s` and `%s`. Choose one.", earlier->name,
                     variant->name);
    wishes->terms.variant = variant;
    return TAKEN;
}

static enum taken wish_clock(struct request *request, struct wishes *wishes)
{
    enum taken taken = take_clock(request, &wishes->terms.control);
    if (taken != TAKEN) return taken;
    if (wishes->names_clock) return amiss(request, "That names two clocks. Choose one.");
    wishes->names_clock = true;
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
    if (clock == NOT_THERE && take_integer(request, 0, INT64_MAX, &level) &&
        (level < 1 || level > COMPUTER_LEVELS))
        return amiss(request, "The computer's levels go from 1, a beginner, to %d.", COMPUTER_LEVELS);
    wishes->opponent = computer_at_level(request->host, (int)level);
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
           (computer_level(&wishes->opponent) && take_integer(&ahead, 1, COMPUTER_LEVELS, &level));
}

static enum taken wish_opponent(struct request *request, struct wishes *wishes)
{
    const struct person *person = take_mention(request);
    bool is_computer =
        person ? same_text(person->id, "self")
               : is_at_level(request, wishes) || take_one_of(request, CHOICES("computer", "cpu", "bot"));
    if (!person && !is_computer) return NOT_THERE;
    if (wishes->opponent.id && !(is_computer && computer_level(&wishes->opponent)))
        return amiss(request, "That names two opponents. A game has one.");
    if (is_computer) return wish_level(request, wishes);
    if (same_text(person->id, request->sender.id))
        return amiss(request, "You cannot play yourself. Name someone else, or {play computer}.");
    wishes->opponent = *person;
    return TAKEN;
}

static enum taken wish_colour(struct request *request, struct wishes *wishes)
{
    static const char *const words[] = {[FIRST_A] = "white", [FIRST_B] = "black", [FIRST_BY_LOT] = "random"};
    for (enum first_seat first = FIRST_A; first <= FIRST_BY_LOT; first++) {
        if (!take_if(request, words[first])) continue;
        if (wishes->names_colour && wishes->terms.first != first)
            return amiss(request, "That names two colours. Name your own, or none to draw lots.");
        wishes->terms.first = first;
        wishes->names_colour = true;
        return TAKEN;
    }
    return NOT_THERE;
}

static enum taken wish_army(struct request *request, struct wishes *wishes)
{
    if (!take_if(request, "army")) return NOT_THERE;
    wishes->names_army = true;
    return take_army(request, &wishes->army) ? TAKEN : TAKEN_AMISS;
}

/* A FEN may stop short, so each field is known by its shape. */
static bool fits_fen_field(const char *word, size_t field)
{
    static const char *const alphabets[] = {"wbWB", "KQkq-", "abcdefghABCDEFGH12345678-", "0123456789",
                                            "0123456789"};
    static const size_t longest[] = {1, 4, 2, 9, 9};
    if (!word || field >= COUNT_OF(alphabets) || strlen(word) > longest[field]) return false;
    return !word[strspn(word, alphabets[field])] && !(field == 2 && strchr("12345678", *word));
}

static bool is_placement(const char *word)
{
    int slashes = 0;
    for (; *word; word++)
        slashes += *word == '/';
    return slashes == 7;
}

static enum taken wish_fen(struct request *request, struct wishes *wishes)
{
    if (!take_if(request, "fen") && !is_placement(peek_word(request))) return NOT_THERE;
    const char *placement = take_word(request);
    if (!placement) return amiss(request, "Give the position after `fen`.");
    struct buffer fen = {.arena = host_arena(request->host)};
    buffer_add_text(&fen, placement);
    for (size_t field = 0; !strchr(placement, ' ') && fits_fen_field(peek_word(request), field); field++)
        buffer_format(&fen, " %s", take_word(request));
    wishes->terms.fen = fen.data;
    return TAKEN;
}

static enum taken wish_flag(struct request *request, struct wishes *wishes)
{
    if (take_if(request, "rated"))
        wishes->terms.is_rated = true;
    else if (take_one_of(request, CHOICES("unrated", "casual")))
        wishes->terms.is_rated = false;
    else if (take_if(request, "invite"))
        wishes->terms.is_invitation = true;
    else if (!take_one_of(request, CHOICES("against", "with", "vs", "v", "as", "the", "a", "game", "of",
                                           "please", "")))
        return NOT_THERE;
    return TAKEN;
}

static bool refuse_wish(struct request *request, const struct wishes *wishes)
{
    const char *word = peek_word(request), *typed = quoted(request, word);
    const struct variant *meant = variant_misspelt(word);
    if (meant) return refuse(request, "There is no game `%s`. Did you mean {play %s}?", typed, meant->name);
    if (*word == '@')
        return refuse(request,
                      "I cannot tell who `%s` is. Pick them from the list that comes up as you type @.",
                      typed);
    if (!word[strspn(word, "0123456789")]) return refuse_clock(request, word);
    if (wishes->terms.variant && wishes->terms.variant->uses_armies && !wishes->names_army &&
        isalpha((unsigned char)*word))
        return refuse_usage(
            request,
            "I do not know what `%s` means here. To bring an army, write `army %s`. To name an "
            "opponent, mention them with @.",
            typed, typed);
    if (wishes->terms.variant && !wishes->opponent.id && isalpha((unsigned char)*word))
        return refuse_usage(
            request, "I do not know what `%s` means here. To name an opponent, mention them with @.", typed);
    if (wishes->terms.variant) return refuse_usage(request, "I do not know what `%s` means here.", typed);
    struct message_builder *builder = refusal_new(request);
    message_add_line(builder, "There is no game or option `%s`. Choose from ", typed);
    add_variant_names(&builder->text);
    styled_add(&builder->text, ", or see {help play}.");
    if (!wishes->opponent.id) styled_add(&builder->text, " To name an opponent, mention them with @.");
    answer_with(request, builder);
    return false;
}

static bool read_wishes(struct request *request, struct wishes *wishes)
{
    static enum taken (*const readers[])(struct request *, struct wishes *) = {
        wish_fen, wish_variant, wish_clock, wish_opponent, wish_colour, wish_army, wish_flag,
    };
    while (peek_word(request)) {
        enum taken taken = NOT_THERE;
        for (size_t i = 0; i < COUNT_OF(readers) && taken == NOT_THERE; i++)
            taken = readers[i](request, wishes);
        if (taken == TAKEN_AMISS) return false;
        if (taken == NOT_THERE) return refuse_wish(request, wishes);
    }
    return true;
}

/* Also gives the FEN its usual spelling, which the record needs. */
static bool expect_playable_fen(struct request *request, struct terms *terms)
{
    if (!terms->fen) return true;
    if (!terms->variant->takes_fen)
        return refuse(request, "%s cannot begin from a FEN.", terms->variant->title);
    struct game_state state;
    const char *fault = game_start(&state, terms->variant, &(struct game_setup){.fen = terms->fen}, NULL);
    if (fault) return refuse(request, "That position will not do: %s", fault);
    if (game_needs(&state) == NEEDS_NOTHING)
        return refuse(request, "In that position the game is over already (%s).",
                      ending_name(game_result(&state).reason));
    char *fen = arena_allocate(host_arena(request->host), GAME_FEN_SIZE, 1);
    game_write_fen(&state, fen);
    terms->fen = fen;
    return true;
}

static bool expect_sound(struct request *request, struct wishes *wishes)
{
    struct terms *terms = &wishes->terms;
    bool is_computer = computer_level(&wishes->opponent);
    if (wishes->names_army && !terms->variant->uses_armies)
        return refuse(request, "%s has no armies.", terms->variant->title);
    if (terms->is_invitation && is_computer) return refuse(request, "The computer needs no invitation.");
    if (request->message->is_direct && !is_computer && !terms->is_invitation)
        return refuse(request,
                      "Nobody else can see this chat. {play %s invite} gives a code to pass on, and "
                      "{play %s computer} needs nobody else.",
                      terms->variant->name, terms->variant->name);
    return expect_allowed(request, terms->variant) && expect_playable_fen(request, terms);
}

static const struct variant *first_with_armies(void)
{
    size_t index = 0;
    while (index + 1 < variant_count() && !variant_at(index)->uses_armies)
        index++;
    return variant_at(index);
}

static const char *computers_army(void)
{
    uint32_t index = randombytes_uniform(SHIPPED_ARMIES);
    return index == 0 ? NULL : army_shipped(index)->text;
}

static void play(struct request *request)
{
    struct house_style style = house_style_of(request->host, request->origin.venue.channel);
    struct wishes wishes = {
        .terms = {.first = FIRST_BY_LOT, .control = style.control, .has_thread = style.has_threads}};
    if (!read_wishes(request, &wishes)) return;
    if (!wishes.terms.variant) wishes.terms.variant = wishes.names_army ? first_with_armies() : style.game;
    if (!expect_sound(request, &wishes)) return;

    struct game_seat seats[2] = {seat_for_sender(request, wishes.army), seat_for_sender(request, NULL)};
    seats[SEAT_B].person = wishes.opponent;
    if (computer_level(&wishes.opponent) && wishes.terms.variant->uses_armies)
        seats[SEAT_B].army = computers_army();
    issue_challenge(request, &wishes.terms, seats);
}

static struct loaded_game *rematch_in_hand(const struct request *request)
{
    struct seat_summaries own = seat_summaries_of(request->host->db, request->sender.id, NULL);
    for (size_t i = 0; i < own.count; i++)
        if (own.items[i].rematch_of == request->loaded->game.number)
            return loaded_game_read(request->host, own.items[i].game);
    return NULL;
}

static void answer_rematch(struct request *request, struct loaded_game *rematch)
{
    const struct game_row *game = &rematch->game;
    request->loaded = rematch;
    seat_of_person(game, request->sender.id, &request->seat);
    if (game->stage == GAME_OFFERED && request->seat == SEAT_B)
        accept_challenge(request);
    else if (game->stage == GAME_OFFERED)
        refuse(request, "You have asked already: challenge #%" PRId64 " waits for %p.", game->number,
               &game->seats[SEAT_B].person);
    else
        refuse(request, "The rematch is game #%" PRId64 ".%s", game->number,
               game->stage == GAME_SET_UP ? " It waits for `ready`." : "");
}

static void rematch(struct request *request)
{
    struct loaded_game *in_hand = rematch_in_hand(request);
    if (in_hand) {
        answer_rematch(request, in_hand);
        return;
    }
    const struct loaded_game *last = request->loaded;
    const struct game_row *game = &last->game;
    struct terms terms = {
        .variant = last->variant,
        .fen = game->fen,
        .first = game->player_one == request->seat ? FIRST_B : FIRST_A,
        .control = game->control,
        .is_rated = game->is_rated,
        .has_thread = house_style_of(request->host, game->seats[request->seat].venue.channel).has_threads,
        .rematch_of = game->number,
    };
    struct game_seat seats[2];
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct game_seat *old =
            &game->seats[seat == SEAT_A ? request->seat : other_seat(request->seat)];
        seats[seat] = (struct game_seat){old->person, old->venue, old->army, .pause_left = PAUSE_UNLIMITED};
    }
    seats[SEAT_A].person = request->sender;
    if (expect_allowed(request, last->variant)) issue_challenge(request, &terms, seats);
}

static void suggest_for_play(struct request *request, struct suggestions *found)
{
    static const char *const clocks[] = {"5+3", "10+5", "15+10", "30+0", "12h",
                                         "1d",  "3d",   "7d",    "14d",  "noclock"};
    struct time_control control;
    if (same_text(found->option, "game")) suggest_variants(request, found);
    if (same_text(found->option, "army")) suggest_armies(request, found);
    for (size_t i = 0; same_text(found->option, "clock") && i < COUNT_OF(clocks); i++)
        if (clock_from_typed(clocks[i], &control))
            suggest(request, found, clock_words(control).text, clocks[i]);
}

const struct command play_commands[] = {
    {
        {"play", "chess play", "Challenge someone, anyone or the computer",
         OPTIONS({"game", "Which game", OPTION_TEXT, .completes = true},
                 {"opponent", "Whom to challenge; leave it out for anyone", OPTION_PERSON, .lead = ""},
                 {"computer", "Play the computer at this level", OPTION_INTEGER, .lead = "computer level ",
                  .least = 1, .most = COMPUTER_LEVELS},
                 {"colour", "Your colour; leave it out to draw lots", OPTION_TEXT,
                  .choices = CHOICES("white", "black")},
                 {"clock", "10+5 for a live game, or 3d for each turn", OPTION_TEXT, .completes = true},
                 {"rated", "Count it toward ratings", OPTION_FLAG, .lead = "rated"},
                 {"army", "Your army, in Chess Evolved", OPTION_TEXT, .lead = "army ", .completes = true},
                 {"fen", "A position to begin from", OPTION_TEXT, .lead = "fen "},
                 {"invite", "Get a code that works in any other channel or network", OPTION_FLAG,
                  .lead = "invite"})},
        .usage = "[GAME] [@PERSON | computer [1-5]] [white | black] [10+5 | 3d] [rated] [army NAME] [fen "
                 "FEN] [invite]",
        .detail = "Options come in any order. With no opponent, anyone may accept. 10+5 is minutes each and "
                  "seconds added a turn; 12h or 3d is for each turn. Unless you say otherwise it is the "
                  "channel's game and clock, unrated, with colours by lot. invite gives a code for someone "
                  "in another channel or network.",
        .aliases = "challenge, new",
        .topic = TOPIC_START,
        .run = play,
        .suggest = suggest_for_play,
    },
    {
        {"ready", "chess ready", "Begin a game that has been set up for you",
         OPTIONS(GAME_OPTION,
                 {"all", "Every tournament game that waits for you", OPTION_FLAG, .lead = "all"})},
        .detail = "Against the computer, in a tournament, or once you have seen a home-made army. "
                  "ready all begins every tournament game that waits for you.",
        .topic = TOPIC_START,
        .target = TARGET_SET_UP,
        .run = say_ready,
    },
    {
        {"rematch", "chess rematch", "Play your last opponent again, with colours swapped",
         OPTIONS(GAME_OPTION)},
        .topic = TOPIC_START,
        .target = TARGET_FINISHED,
        .run = rematch,
    },
    {.spec.name = NULL},
};
