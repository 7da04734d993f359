/* An army as bytes, and as text. The bytes are:
 *
 *     title and subtitle as text, u8 count of kinds
 *     for each kind: u8 letter and look; name, price and traits as text; u8 whether moves capture; u8 radius;
 *         and a u8 of enum reach_mark for each square within that radius, rank by rank from behind
 *     u8 kinds of the front rank and of the back rank
 */
#include "daemon/render/roster.h"

#include <stdlib.h>

#include "daemon/render/pieces.h"
#include "daemon/text/army_names.h"

static void pack_sentence(struct buffer *out, const struct sentence *sentence)
{
    struct arena arena = {0};
    pack_label(out, unworded(&arena, sentence));
    arena_free(&arena);
}

static void pack_traits(struct buffer *out, const struct army_kind *kind)
{
    const struct {
        bool applies;
        const struct sentence *words;
    } traits[] = {
        {kind->leader, WORDS_IN("trait of a piece", "Leader")},
        {kind->defensive, WORDS_IN("trait of a piece", "Defensive")},
        {kind->leap == LEAP_ALL, WORDS_IN("trait of a piece", "leaps")},
        {kind->leap == LEAP_OWN, WORDS_IN("trait of a piece", "leaps own")},
        {kind->rookie, WORDS_IN("trait of a piece", "promotes")},
        {kind->has_house, WORDS_IN("trait of a piece", "house ability")},
    };
    struct buffer list = {0};
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (traits[i].applies) list_add(&list, traits[i].words);
    pack_sentence(out, list.length > 0 ? WORDS_IN("a whole list", "{items}", SERIES("items", &list)) : NULL);
    buffer_free(&list);
}

static void pack_kind(struct buffer *out, const struct army *army, const struct army_kind *kind)
{
    pack_u8(out, (uint8_t)kind->letter);
    pack_u8(out, look_to_byte(look_of_kind(kind)));
    pack_label(out, army_kind_words(army, kind));
    pack_sentence(out, PLURAL("{count} pt", "{count} pts", kind->price));
    pack_traits(out, kind);

    struct reach reach;
    army_kind_reach(kind, &reach);
    pack_u8(out, reach.captures_when_moving);
    pack_u8(out, (uint8_t)reach.radius);
    int first = REACH_RADIUS - reach.radius, span = 2 * reach.radius + 1;
    for (int rank = first; rank < first + span; rank++)
        buffer_add(out, &reach.marks[rank][first], (size_t)span);
}

void drawing_add_army(struct buffer *out, const struct army *army, enum theme theme)
{
    pack_preamble(out, SUBJECT_ARMY, theme);
    pack_label(out, army_name_words(army->name));
    pack_sentence(out, PLURAL("{count} point", "{count} points", army->price));
    pack_u8(out, (uint8_t)army->kind_count);
    for (size_t i = 0; i < army->kind_count; i++)
        pack_kind(out, army, &army->kinds[i]);
    buffer_add(out, army->front, sizeof army->front);
    buffer_add(out, army->back, sizeof army->back);
}

void drawing_add_kind(struct buffer *out, const struct army *army, const struct army_kind *kind,
                      enum theme theme)
{
    pack_preamble(out, SUBJECT_ARMY, theme);
    pack_label(out, army_kind_words(army, kind));
    pack_label(out, army_name_words(army->name));
    pack_u8(out, 1);
    pack_kind(out, army, kind);
}

static bool unpack_kind(struct drawing_reader *reader, struct roster_kind *kind)
{
    struct unpacker *in = &reader->in;
    kind->letter = (char)unpack_u8(in);
    bool has_look = look_from_byte(unpack_u8(in), &kind->look);
    kind->name = unpack_label(reader);
    kind->price = unpack_label(reader);
    kind->traits = unpack_label(reader);
    kind->reach.captures_when_moving = unpack_below(in, 2);
    kind->reach.radius = unpack_below(in, REACH_RADIUS + 1);
    int first = REACH_RADIUS - kind->reach.radius, last = REACH_RADIUS + kind->reach.radius;
    for (int rank = first; rank <= last; rank++)
        for (int file = first; file <= last; file++)
            kind->reach.marks[rank][file] = unpack_below(in, 1 << ROUTE_USES);
    return has_look && kind->letter >= 'A' && kind->letter <= 'Z';
}

static bool unpack(struct drawing_reader *reader, void *value)
{
    struct unpacker *in = &reader->in;
    struct roster *roster = value;
    roster->heading = unpack_heading(reader);
    roster->count = unpack_below(in, ARMY_MAX_KINDS + 1);
    for (int i = 0; i < roster->count; i++)
        if (!unpack_kind(reader, &roster->kinds[i])) return false;
    for (int i = 0; i < ARMY_PIECES && roster_is_army(roster); i++)
        roster->home[i / ARMY_FILES][i % ARMY_FILES] = unpack_below(in, (unsigned)roster->count);
    return true;
}

static unsigned marks_at(const struct roster_kind *kind, int files, int ranks)
{
    return kind->reach.marks[REACH_RADIUS + ranks][REACH_RADIUS + files];
}

enum access roster_access(const struct roster_kind *kind, int files, int ranks)
{
    unsigned marks = marks_at(kind, files, ranks);
    if (marks & REACH_MOVE)
        return kind->reach.captures_when_moving || marks & REACH_TAKE ? ACCESS_MOVE_OR_TAKE : ACCESS_MOVE;
    if (marks & REACH_TAKE) return ACCESS_TAKE;
    if (marks & REACH_HASTE) return ACCESS_FIRST_MOVE;
    if (marks & REACH_COWARDICE) return ACCESS_IN_DANGER;
    return marks & REACH_RANGED ? ACCESS_SHOT : ACCESS_NONE;
}

bool roster_shoots(const struct roster_kind *kind, int files, int ranks)
{
    return marks_at(kind, files, ranks) & REACH_RANGED;
}

static int sign_of(int number)
{
    return (number > 0) - (number < 0);
}

static int distance_of(int files, int ranks)
{
    return abs(files) > abs(ranks) ? abs(files) : abs(ranks);
}

static bool is_on_line(int files, int ranks)
{
    return files == 0 || ranks == 0 || abs(files) == abs(ranks);
}

int roster_line_beyond(const struct roster_kind *kind, int files, int ranks, int radius)
{
    if (distance_of(files, ranks) != radius || radius < 2 || !is_on_line(files, ranks)) return 0;
    int across = sign_of(files), up = sign_of(ranks), length = radius;
    unsigned marks = marks_at(kind, files, ranks);
    /* The number takes the mark's place, so the square before it must show what the mark would be. */
    if (!marks || roster_access(kind, files, ranks) != roster_access(kind, files - across, ranks - up))
        return 0;
    while (length < REACH_RADIUS && marks_at(kind, across * (length + 1), up * (length + 1)) == marks)
        length++;
    return length > radius ? length : 0;
}

static bool shows_everything(const struct roster_kind *kind, int radius)
{
    for (int ranks = -REACH_RADIUS; ranks <= REACH_RADIUS; ranks++) {
        for (int files = -REACH_RADIUS; files <= REACH_RADIUS; files++) {
            int distance = distance_of(files, ranks);
            if (distance <= radius || !marks_at(kind, files, ranks)) continue;
            int length = roster_line_beyond(kind, radius * sign_of(files), radius * sign_of(ranks), radius);
            if (!is_on_line(files, ranks) || distance > length) return false;
        }
    }
    return true;
}

int roster_radius(const struct roster_kind *kind, int least)
{
    int radius = least;
    while (!shows_everything(kind, radius))
        radius++;
    return radius;
}

bool roster_uses(const struct roster *roster, enum access access)
{
    for (const struct roster_kind *kind = roster->kinds; kind < roster->kinds + roster->count; kind++)
        for (int ranks = -REACH_RADIUS; ranks <= REACH_RADIUS; ranks++)
            for (int files = -REACH_RADIUS; files <= REACH_RADIUS; files++)
                if (access == ACCESS_SHOT ? roster_shoots(kind, files, ranks)
                                          : roster_access(kind, files, ranks) == access)
                    return true;
    return false;
}

const char *access_meaning(enum access access)
{
    static const char *const meanings[ACCESS_COUNT] = {
        [ACCESS_NONE] = UNWORDED_IN("key to a diagram", "goes on that far"),
        [ACCESS_MOVE_OR_TAKE] = UNWORDED_IN("key to a diagram", "moves or captures"),
        [ACCESS_MOVE] = UNWORDED_IN("key to a diagram", "only moves"),
        [ACCESS_TAKE] = UNWORDED_IN("key to a diagram", "only captures"),
        [ACCESS_FIRST_MOVE] = UNWORDED_IN("key to a diagram", "on its first move"),
        [ACCESS_IN_DANGER] = UNWORDED_IN("key to a diagram", "when in danger"),
        [ACCESS_SHOT] = UNWORDED_IN("key to a diagram", "shoots, after moving"),
    };
    return meanings[access];
}

static void paint(const void *value, struct drawing_reader *reader, struct picture *picture)
{
    struct canvas canvas;
    paint_roster(&canvas, value, reader->language);
    finish_picture(&canvas, picture);
}

static const char *rank_letters(struct arena *arena, const struct roster *roster, int rank)
{
    struct buffer letters = {.arena = arena};
    for (int file = 0; file < ARMY_FILES; file++)
        buffer_format(&letters, "%s%c", file > 0 ? " " : "", roster->kinds[roster->home[rank][file]].letter);
    return letters.data;
}

static void describe(const void *value, struct buffer *alt)
{
    const struct roster *roster = value;
    describe_heading(alt, &roster->heading);
    if (roster_is_army(roster)) {
        say(alt, WORDS("Front rank: {letters}.", TEXT("letters", rank_letters(alt->arena, roster, 0))));
        say(alt, WORDS("Back rank: {letters}.", TEXT("letters", rank_letters(alt->arena, roster, 1))));
    }
    struct buffer kinds = {.arena = alt->arena};
    for (const struct roster_kind *kind = roster->kinds; kind < roster->kinds + roster->count; kind++) {
        buffer_format(&kinds, "%s%c, %s", kinds.length > 0 ? "; " : "", kind->letter, kind->name);
        if (*kind->traits) buffer_format(&kinds, " (%s)", kind->traits);
    }
    say(alt, WORDS("Diagrams of how each kind moves: {kinds}.", TEXT("kinds", kinds.data)));
}

static const char access_signs[ACCESS_COUNT] = {'.', '*', 'o', 'x', '^', '!', '+'};

/* The ranks that have a mark, and the piece's own. */
static void find_ranks(const struct roster_kind *kind, int radius, int *lowest, int *highest)
{
    *lowest = *highest = 0;
    for (int ranks = -radius; ranks <= radius; ranks++) {
        for (int files = -radius; files <= radius; files++) {
            if (!marks_at(kind, files, ranks)) continue;
            if (ranks < *lowest) *lowest = ranks;
            if (ranks > *highest) *highest = ranks;
        }
    }
}

static void write_square(struct buffer *out, const struct roster_kind *kind, int files, int ranks, int radius)
{
    enum access access = roster_access(kind, files, ranks);
    bool also_shoots = access != ACCESS_SHOT && roster_shoots(kind, files, ranks);
    int length = roster_line_beyond(kind, files, ranks, radius);
    buffer_add_char(out, also_shoots ? access_signs[ACCESS_SHOT] : ' ');
    if (length > 0)
        buffer_format(out, "%d", length);
    else
        buffer_add_char(out, files || ranks ? access_signs[access] : kind->letter);
}

/* Returns whether it was cut short. */
static bool write_kind(struct buffer *out, const struct roster_kind *kind)
{
    buffer_format(out, "%s%c %s%s%s", out->length > 0 ? "\n\n" : "", kind->letter, kind->name,
                  *kind->traits ? ": " : "", kind->traits);
    int radius = roster_radius(kind, 0), lowest, highest;
    find_ranks(kind, radius, &lowest, &highest);
    for (int ranks = highest; ranks >= lowest; ranks--) {
        buffer_add_char(out, '\n');
        for (int files = -radius; files <= radius; files++)
            write_square(out, kind, files, ranks, radius);
    }
    return radius < kind->reach.radius;
}

static void write(const void *value, enum text_style style, struct buffer *out)
{
    (void)style;
    const struct roster *roster = value;
    if (roster_is_army(roster)) {
        write_heading(out, &roster->heading);
        buffer_format(out, " %s\n %s", rank_letters(out->arena, roster, 0),
                      rank_letters(out->arena, roster, 1));
    }
    bool any_is_cut = false;
    for (int i = 0; i < roster->count; i++)
        any_is_cut |= write_kind(out, &roster->kinds[i]);
    buffer_add_char(out, '\n');
    for (enum access access = ACCESS_NONE + 1; access < ACCESS_COUNT; access++)
        if (roster_uses(roster, access))
            buffer_format(out, "\n%c %s", access_signs[access], access_meaning(access));
    if (any_is_cut) buffer_format(out, "\n7 %s", access_meaning(ACCESS_NONE));
}

const struct subject army_subject = {"army.png", sizeof(struct roster), unpack, paint, describe, write};
