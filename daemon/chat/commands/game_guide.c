/* The armies, pieces and abilities of a game in progress. */
#include "daemon/chat/commands/game_guide.h"

#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/commands/basics.h"
#include "daemon/chat/input/game_reference.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/own_words.h"
#include "daemon/chat/input/paraphrases.h"
#include "daemon/chat/output/armies.h"
#include "daemon/render/drawing.h"
#include "daemon/text/ability_words.h"
#include "daemon/text/army_names.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/narration.h"
#include "rules/army/published.h"

const struct loaded_game *game_in_view(struct request *request)
{
    static const struct command watching = {.target = TARGET_WATCHED};
    take_game_marks(request);
    struct request looking = *request;
    looking.command = &watching;
    choose_quietly(&looking);
    if (!looking.loaded) return NULL;
    bool is_pointed_at = request->named || request->origin.thread_game || request->message->reply_to;
    if (!game_is_open(&looking.loaded->game) && !is_pointed_at) return NULL;
    request->is_player = looking.is_player;
    request->seat = looking.seat;
    return request->loaded = looking.loaded;
}

static bool has_begun(const struct loaded_game *loaded)
{
    return loaded->game.stage == GAME_PLAYING || (loaded->game.stage == GAME_OVER && loaded->state.variant);
}

static enum seat seat_of_colour(const struct loaded_game *loaded, enum colour colour)
{
    return seat_of_player(&loaded->game, game_colour_of(&loaded->state, 1) == colour ? 1 : 2);
}

enum { BOTH_SEATS = 1 << SEAT_A | 1 << SEAT_B };

/* Reads a word such as `my` or `black`. Gives a bit for each seat that it may mean, or 0 if there is no such
 * word. */
static unsigned take_side(struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    if (take_one_of(request, CHOICES("my", "mine", "own")))
        return request->is_player ? 1U << request->seat : BOTH_SEATS;
    if (take_one_of(request, CHOICES("their", "theirs", "enemy", "enemy's", "opponent", "opponent's", "his",
                                     "her", "hers", "computer", "computer's")))
        return request->is_player ? 1U << other_seat(request->seat) : BOTH_SEATS;
    if (take_one_of(request, CHOICES("white", "white's")))
        return has_begun(loaded) ? 1U << seat_of_colour(loaded, WHITE) : BOTH_SEATS;
    if (take_one_of(request, CHOICES("black", "black's")))
        return has_begun(loaded) ? 1U << seat_of_colour(loaded, BLACK) : BOTH_SEATS;
    return take_if(request, "both") ? BOTH_SEATS : 0;
}

static void offer_pieces(struct message_builder *builder, const struct loaded_game *loaded, enum seat seat)
{
    const struct army *army = loaded->armies[seat];
    const char *side = seat_of_colour(loaded, WHITE) == seat ? "white" : "black";
    for (const struct army_kind *kind = army->kinds; kind < army->kinds + army->kind_count; kind++) {
        const char *command = arena_format(builder->text.arena, "piece #%" PRId64 " %s %c",
                                           loaded->game.number, side, kind->letter);
        message_add_action(builder, &(struct action){.label = army_kind_words(army, kind),
                                                     .command = command,
                                                     .menu = UNWORDED_IN("button", "How a piece moves")});
    }
}

static void show_sides(struct request *request, unsigned seats)
{
    const struct loaded_game *loaded = request->loaded;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        if (!(seats >> seat & 1)) continue;
        const struct person *owner = &loaded->game.seats[seat].person;
        struct message_builder *builder = refusal_new(request);
        show_army(request->host, builder, owner->id ? owner : NULL, loaded->armies[seat],
                  request->message->channel, language_of_answer(request->host, builder, &request->origin));
        if (has_begun(loaded)) offer_pieces(builder, loaded, seat);
        answer_with(request, builder);
    }
}

static bool expect_armies(const struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    return loaded->variant->uses_armies ||
           refuse(request, WORDS("Game #{game} has the usual pieces. <rules {name}> explains it, and <moves> "
                                 "lists what can be played.",
                                 NUMBER("game", loaded->game.number), TEXT("name", loaded->variant->name)));
}

static unsigned take_sides(struct request *request)
{
    unsigned seats = take_side(request);
    take_if(request, "army");
    return seats ? seats : BOTH_SEATS;
}

static void sides(struct request *request)
{
    unsigned seats = take_sides(request);
    if (expect_end(request) && expect_armies(request)) show_sides(request, seats);
}

bool show_armies_in_view(struct request *request)
{
    struct request ahead = *request;
    if (!game_in_view(&ahead) || !ahead.loaded->variant->uses_armies) return false;
    unsigned seats = take_sides(&ahead);
    if (peek_word(&ahead)) return false;
    show_sides(&ahead, seats);
    return true;
}

static void show_kind(struct request *request, enum seat seat, const struct army_kind *kind)
{
    const struct loaded_game *loaded = request->loaded;
    const struct army *army = loaded->armies[seat];
    struct message_builder *builder = refusal_new(request);
    say_line(&builder->text,
             WORDS("*{piece}* ({letter}), of {army}:", STYLED("piece", army_kind_words(army, kind)),
                   TEXT("letter", ((char[]){kind->letter, '\0'})),
                   STYLED("army", army_name_words(army->name))));
    say_kind_abilities(&builder->text, kind);
    if (kind->item_count > 0) say_line(&builder->text, WORDS("In the diagram, up is toward its enemy."));
    struct looks looks = looks_for(request->host, request->sender.id, request->message->channel);
    builder->drawing.arena = host_arena(request->host);
    drawing_add_kind(&builder->drawing, army, kind, looks.theme);
    builder->look = looks.look;
    answer_with(request, builder);
}

/* What is left of `how does the Archer move?` without the words around its subject. */
static const char *subject_of(struct request *request)
{
    static const char *const endings[] = {" move", " moves", " mean", " means", " do", " work"};
    take_one_of(request, CHOICES("the", "an"));
    char *words = arena_string(host_arena(request->host), skip_spaces(request->rest));
    size_t length = strlen(words);
    while (length > 0 && strchr("?!. \n", words[length - 1]))
        words[--length] = '\0';
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (length > strlen(endings[i]) && same_word(words + length - strlen(endings[i]), endings[i]))
            words[length -= strlen(endings[i])] = '\0';
    const char *after_article = after_prefix_any_case(words, "a ");
    return after_article ? after_article : words;
}

static const struct army_kind *kind_named(const struct army *army, const char *words)
{
    for (const struct army_kind *kind = army->kinds; kind < army->kinds + army->kind_count; kind++)
        if (is_in_any_language(words, army_kind_words(army, kind))) return kind;
    const struct army_kind *in_plural = NULL;
    for (const struct army_kind *kind = army->kinds; kind < army->kinds + army->kind_count; kind++) {
        const char *ending = after_name(words, kind->name, strlen(kind->name));
        if (ending && !*ending) return kind;
        if (same_word(ending, "s") || (kind->leader && same_word(words, "leader"))) in_plural = kind;
    }
    return *words && !words[1] ? army_find_kind(army, *words) : in_plural;
}

/* The square that the words end with, as in `the piece on e4`. */
static int square_named(const char *words)
{
    const char *last = strrchr(words, ' ') ? strrchr(words, ' ') + 1 : words;
    return strlen(last) == 2 ? square_parse(last) : NO_SQUARE;
}

/* Returns false, with nothing said, if the words name no piece or square. */
static bool explain_piece(struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    int square =
        has_begun(loaded)
            ? square_named(subject_of(&(struct request){.host = request->host, .rest = request->rest}))
            : NO_SQUARE;
    if (square != NO_SQUARE) {
        char piece = game_piece_at(&loaded->state, square);
        if (piece)
            show_kind(request, seat_of_colour(loaded, piece_colour(piece)),
                      game_army_kind(&loaded->state, piece));
        else
            refuse(request, WORDS("Nothing stands on {square}.", SQUARE("square", square)));
        return true;
    }
    /* A kind may be called White Knight, so the whole name is tried before a word of it is taken for a side.
     */
    const char *words = subject_of(request);
    unsigned seats = BOTH_SEATS;
    if (!kind_named(loaded->armies[SEAT_A], words) && !kind_named(loaded->armies[SEAT_B], words)) {
        seats = take_side(request);
        words = subject_of(request);
    }
    if (seats == BOTH_SEATS && same_text(loaded->armies[SEAT_A]->text, loaded->armies[SEAT_B]->text))
        seats = 1 << SEAT_A;
    bool is_found = false;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct army_kind *kind = seats >> seat & 1 ? kind_named(loaded->armies[seat], words) : NULL;
        if (kind) show_kind(request, seat, kind);
        is_found |= kind != NULL;
    }
    return is_found;
}

static bool explain_ability(const struct request *request)
{
    struct request ahead = *request;
    const char *words = subject_of(&ahead);
    for (enum ability each = ABILITY_MOVE; each < ABILITIES; each++)
        if (is_in_any_language(words, ability_name_words(each))) words = ability_published_name(each);
    enum ability ability = ability_read_name(&words);
    if (ability == ABILITIES || (*words && *words != '(' &&
                                 !take_one_of(&(struct request){.host = request->host, .rest = words},
                                              CHOICES("only", "own", "all"))))
        return false;
    struct message_builder *builder = refusal_new(request);
    say_line(&builder->text,
             WORDS("`{ability}`, in Chess Evolved:", STYLED("ability", ability_name_words(ability))));
    say_ability_meaning(&builder->text, ability);
    say_ability_price(&builder->text, ability);
    answer_with(request, builder);
    return true;
}

static bool explain_chess_term(const struct request *request)
{
    struct request ahead = *request;
    const char *meaning = chess_term_meaning(simplified(host_arena(request->host), subject_of(&ahead)));
    if (meaning) answer_privately(request, WORDS_FROM(meaning));
    return meaning != NULL;
}

bool explain_ability_or_piece(struct request *request)
{
    if (!peek_word(request)) return false;
    if (explain_ability(request)) return true;
    struct request ahead = *request;
    return (game_in_view(&ahead) && ahead.loaded->variant->uses_armies && explain_piece(&ahead)) ||
           explain_chess_term(request);
}

static void piece(struct request *request)
{
    struct request ahead = *request;
    if (request->loaded->variant->uses_armies && explain_piece(&ahead)) return;
    if (explain_ability(request) || explain_chess_term(request) || !expect_armies(request)) return;
    struct message_builder *builder = refusal_new(request);
    if (peek_word(request))
        say_line(&builder->text, WORDS("No piece in this game is called `{typed}`.",
                                       TEXT("typed", quoted(request, request->rest))));
    say(&builder->text, WORDS("Name a piece or its square, as in <piece e2>."));
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct army *army = request->loaded->armies[seat];
        struct buffer names = {.arena = host_arena(request->host)};
        for (size_t i = 0; i < army->kind_count; i++) {
            list_next(&names);
            buffer_add_text(&names, army_kind_words(army, &army->kinds[i]));
        }
        say_line(&builder->text, WORDS("{army} has: {pieces}.", STYLED("army", army_name_words(army->name)),
                                       SERIES("pieces", &names)));
    }
    answer_with(request, builder);
}

static void ability(struct request *request)
{
    if (explain_ability_or_piece(request)) return;
    struct message_builder *builder = refusal_new(request);
    if (peek_word(request))
        say_line(&builder->text,
                 WORDS("I know no ability called `{typed}`.", TEXT("typed", quoted(request, request->rest))));
    say_line(&builder->text, WORDS("*The abilities of Chess Evolved*"));
    for (enum ability each = ABILITY_MOVE; each < ABILITIES; each++) {
        say_line(&builder->text, WORDS_IN("the name of an ability, before its meaning",
                                          "`{ability}`:", STYLED("ability", ability_name_words(each))));
        say_ability_meaning(&builder->text, each);
    }
    answer_with(request, builder);
}

static void suggest_pieces(struct request *request, struct suggestions *found)
{
    if (!game_in_view(request) || !request->loaded->variant->uses_armies) return;
    const struct army *const *armies = request->loaded->armies;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        for (size_t i = 0; i < armies[seat]->kind_count; i++) {
            const char *name = armies[seat]->kinds[i].name;
            if (seat == SEAT_A || !kind_named(armies[SEAT_A], name))
                suggest(request, found, army_kind_words(armies[seat], &armies[seat]->kinds[i]), name);
        }
    }
}

static void suggest_abilities(struct request *request, struct suggestions *found)
{
    for (enum ability each = ABILITY_MOVE; each < ABILITIES; each++)
        suggest(request, found, ability_name_words(each), ability_published_name(each));
}

const struct command guide_commands[] = {
    {
        {"army sides", "army sides", TEMPLATE("The armies in your game"),
         OPTIONS(GAME_OPTION, {"side", TEMPLATE("Whose; both if left out"), OPTION_TEXT,
                               .choices = CHOICES("mine", "theirs", "white", "black")})},
        .usage = TEMPLATE("[mine | theirs | white | black]"),
        .aliases = "sides",
        .topic = TOPIC_ARMIES,
        .target = TARGET_RECORD,
        .takes_challenges = true,
        .takes_number = true,
        .run = sides,
    },
    {
        {"piece", "army piece", TEMPLATE("How a piece in your game moves, the enemy's too"),
         OPTIONS(GAME_OPTION,
                 {"piece", TEMPLATE("Its square, name or letter"), OPTION_TEXT, .completes = true})},
        .usage = TEMPLATE("SQUARE | NAME"),
        .aliases = "pieces, army piece",
        .topic = TOPIC_ARMIES,
        .target = TARGET_WATCHED,
        .run = piece,
        .suggest = suggest_pieces,
    },
    {
        {"ability", "army ability", TEMPLATE("What an ability means, and what it costs"),
         OPTIONS({"name", TEMPLATE("Which; all if left out"), OPTION_TEXT, .completes = true})},
        .usage = TEMPLATE("[NAME]"),
        .aliases = "abilities, army ability, army abilities",
        .topic = TOPIC_ARMIES,
        .run = ability,
        .suggest = suggest_abilities,
    },
    {.spec.name = NULL},
};
