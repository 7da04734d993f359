#include "daemon/chat/input/pasted_fen.h"

#include <ctype.h>
#include <curl/curl.h>
#include <string.h>

#include "common/buffer.h"
#include "common/duration.h"
#include "common/strings.h"
#include "rules/fen.h"

#define SPACES " \t\r\n"
#define GAPS SPACES "_"
#define QUOTES "\"'`"
#define CLOSERS QUOTES ")]>*|,;."

enum field { BOARD, SIDE, CASTLING, EN_PASSANT, HALFMOVES, MOVE_NUMBER, FIELD_COUNT };

struct word {
    const char *text, *end;
};

static struct word word_at(struct arena *arena, const char *at)
{
    at += strspn(at, GAPS);
    size_t length = strcspn(at, GAPS CLOSERS);
    return (struct word){arena_bytes(arena, at, length), at + length};
}

/* A line may have been broken, or spaced out, at a slash. */
static struct word board_at(struct arena *arena, const char *at)
{
    struct buffer board = {.arena = arena};
    struct word part = word_at(arena, at);
    buffer_add_text(&board, part.text);
    for (int parts = 1; parts < 15 && board.length > 0; parts++) {
        struct word next = word_at(arena, part.end);
        bool goes_on =
            board.data[board.length - 1] == '/' && !strchr("wW", *next.text) && !same_word(next.text, "b");
        if (!goes_on && *next.text != '/') break;
        buffer_add_text(&board, (part = next).text);
    }
    if (board.length > 0 && board.data[board.length - 1] == '/') buffer_truncate(&board, board.length - 1);
    return (struct word){buffer_text(&board), part.end};
}

static bool is_made_of(const char *word, const char *characters, size_t longest)
{
    return *word && !word[strspn(word, characters)] && strlen(word) <= longest;
}

static bool has_shape_of(enum field field, const char *word)
{
    switch (field) {
    case SIDE: return is_made_of(word, "wbWB", 1);
    case CASTLING: return is_made_of(word, "KQkqHAha", 8) || is_made_of(word, "-", 2);
    case EN_PASSANT:
        return (isalpha((unsigned char)*word) && is_made_of(word + 1, "0123456789", 1)) ||
               is_made_of(word, "-", 2);
    default: return is_made_of(word + (*word == '-'), "0123456789", 9);
    }
}

/* Which field a word is, from `field` on, or FIELD_COUNT if it is the next of the command's options. */
static enum field field_of(struct arena *arena, enum field field, struct word word)
{
    struct word next = word_at(arena, word.end);
    if (!*word.text) return FIELD_COUNT;
    for (enum field fitting = field; fitting <= EN_PASSANT; fitting++)
        if (has_shape_of(fitting, word.text)) return fitting;
    bool is_clock = *next.text == '+' || (*next.text && duration_is_unit(next.text)) ||
                    (*word.end == '.' && isdigit((unsigned char)word.end[1]));
    bool is_counter = has_shape_of(HALFMOVES, word.text) && !is_clock;
    if (is_counter) return field < HALFMOVES ? HALFMOVES : field;
    /* A word that good fields follow is a bad field, and the refusal should say which. */
    if (field < EN_PASSANT && has_shape_of(field + 1, next.text)) return field;
    bool counters_follow =
        has_shape_of(HALFMOVES, next.text) && has_shape_of(MOVE_NUMBER, word_at(arena, next.end).text);
    return field == EN_PASSANT && counters_follow ? field : FIELD_COUNT;
}

static enum setup_fault fault_of(struct arena *arena, const char *board, const char *side, const char *rights)
{
    return fen_read(arena_format(arena, "%s %s %s -", board, side, rights), &(struct position){0}, &(int){0});
}

/* Editors keep a right after its king or rook has been dragged away. Some name the rook's file instead. */
static const char *possible_rights(struct arena *arena, const char *board, const char *claimed)
{
    static const char rights[] = "KQkq", files[] = "HAha";
    if (!has_shape_of(CASTLING, claimed)) return claimed;
    struct buffer kept = {.arena = arena};
    for (size_t i = 0; rights[i]; i++)
        if ((strchr(claimed, rights[i]) || strchr(claimed, files[i])) &&
            fault_of(arena, board, "w", (char[]){rights[i], '\0'}) != SETUP_CASTLING_PIECE_MOVED)
            buffer_add_char(&kept, rights[i]);
    return kept.length > 0 ? kept.data : "-";
}

static const char *side_to_move(struct arena *arena, const char *board, const char *named)
{
    if (!named) return fault_of(arena, board, "w", "-") == SETUP_WAITING_SIDE_IN_CHECK ? "b" : "w";
    return same_word(named, "white") ? "w" : same_word(named, "black") ? "b" : named;
}

static int count_slashes(const char *text)
{
    int slashes = 0;
    for (; *text; text++)
        slashes += *text == '/';
    return slashes;
}

/* The end of `black to move` or the like at `text`, or NULL. A colour alone is the player's own. */
static const char *after_side_in_words(struct arena *arena, const char *text, const char **side)
{
    struct word colour = word_at(arena, text + strspn(text, ",")), to = word_at(arena, colour.end),
                verb = word_at(arena, to.end);
    if (!same_word(to.text, "to") || !(same_word(verb.text, "move") || same_word(verb.text, "play")))
        return NULL;
    *side = colour.text;
    return verb.end;
}

static struct pasted_fen read_fields(struct arena *arena, const char *text)
{
    struct word word = board_at(arena, text);
    const char *board = word.text, *end = word.end;
    const char *fields[FIELD_COUNT] = {
        [CASTLING] = "KQkq", [EN_PASSANT] = "-", [HALFMOVES] = "0", [MOVE_NUMBER] = "1"};
    if (!*board || *board == '@') return (struct pasted_fen){.end = text};
    for (enum field field = SIDE; field < FIELD_COUNT; field++) {
        word = word_at(arena, end);
        if ((field = field_of(arena, field, word)) == FIELD_COUNT) break;
        fields[field] = same_text(word.text, "--") ? "-" : word.text;
        end = word.end;
    }
    const char *after_side = fields[SIDE] ? NULL : after_side_in_words(arena, end, &fields[SIDE]);
    if (after_side) end = after_side;
    const char *fen =
        arena_format(arena, "%s %s %s %s %s %s", board, side_to_move(arena, board, fields[SIDE]),
                     possible_rights(arena, board, fields[CASTLING]), fields[EN_PASSANT], fields[HALFMOVES],
                     fields[MOVE_NUMBER]);
    return (struct pasted_fen){.fen = fen, .end = end, .has_board = count_slashes(board) == 7};
}

/* The position is a `fen` parameter, or else the last eight parts of the path. */
static struct pasted_fen read_link(struct arena *arena, const char *text)
{
    size_t length = strcspn(text, SPACES QUOTES ">)");
    char *decoded = curl_easy_unescape(NULL, arena_bytes(arena, text, length), 0, NULL);
    char *link = arena_string(arena, decoded ? decoded : ""), *parameter = strcasestr(link, "fen=");
    curl_free(decoded);
    char *fen = parameter ? parameter + strlen("fen=") : link;
    fen[strcspn(fen, "?&#")] = '\0';
    for (char *plus = fen; (plus = strchr(plus, '+'));)
        *plus = ' ';
    for (int surplus = count_slashes(fen) - 7; !parameter && surplus > 0; surplus--)
        fen = strchr(fen, '/') + 1;
    struct pasted_fen pasted = read_fields(arena, fen);
    if (!parameter && !pasted.has_board) pasted.fen = NULL;
    pasted.end = text + length;
    pasted.is_link = true;
    return pasted;
}

static bool is_link(const char *text)
{
    size_t host = strcspn(text, "/" SPACES);
    return after_prefix_any_case(text, "http://") || after_prefix_any_case(text, "https://") ||
           (text[host] == '/' && memchr(text, '.', host) && isalpha((unsigned char)text[host - 1]));
}

/* The end of a PGN tag such as [SetUp "1"] at `text`, or NULL. */
static const char *after_tag(const char *text)
{
    if (*text != '[') return NULL;
    const char *value = text + 1;
    while (isalnum((unsigned char)*value) || *value == ' ')
        value++;
    const char *close = *value == '"' ? strchr(value, ']') : NULL;
    return close ? close + 1 : NULL;
}

static struct pasted_fen read_tags(struct arena *arena, const char *text)
{
    struct pasted_fen pasted = {.end = text};
    for (const char *end; (end = after_tag(text)); text = end + strspn(end, SPACES)) {
        if (same_word(word_at(arena, text + 1).text, "fen"))
            pasted = read_fields(arena, strchr(text, '"') + 1);
        pasted.end = end;
    }
    pasted.has_board = pasted.fen != NULL;
    return pasted;
}

/* Passes opening quotes and brackets, and a label such as `FEN:` or a code block's `fen`. */
static const char *skip_wrapping(const char *text)
{
    for (;;) {
        text += strspn(text, SPACES QUOTES "(<*|:=");
        const char *label = after_prefix_any_case(text, "fen");
        if (label && !isalnum((unsigned char)*label))
            text = label;
        else if (*text == '[' && !after_tag(text))
            text++;
        else
            return text;
    }
}

struct pasted_fen pasted_fen_read(struct arena *arena, const char *text)
{
    const char *start = skip_wrapping(text);
    struct pasted_fen pasted = (after_tag(start) ? read_tags
                                : is_link(start) ? read_link
                                                 : read_fields)(arena, start);
    pasted.end += strspn(pasted.end, CLOSERS);
    /* A code block closes on a line of its own, and French spaces its quotes. */
    const char *closer = pasted.end + strspn(pasted.end, SPACES);
    size_t length = strspn(closer, QUOTES);
    if (length > 0 && strchr(SPACES, closer[length])) pasted.end = closer + length;
    return pasted;
}
