/* An army as bytes, and as text. The bytes are:
 *
 *     title and subtitle as text, u8 count of kinds
 *     for each kind: u8 letter and look; name, price and traits as text; u8 whether moves capture; u8 radius;
 *         and a u8 of enum reach_mark for each square within that radius, rank by rank from behind
 *     u8 kinds of the front rank and of the back rank
 */
#include "daemon/render/roster.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/strings.h"
#include "daemon/render/pieces.h"

static void pack_traits(struct buffer *out, const struct army_kind *kind)
{
    const struct {
        bool applies;
        const char *words;
    } traits[] = {
        {kind->leader, "Leader"},          {kind->defensive, "Defensive"},
        {kind->leap == LEAP_ALL, "leaps"}, {kind->leap == LEAP_OWN, "leaps own"},
        {kind->rookie, "promotes"},        {kind->has_house, "house ability"},
    };
    struct buffer words = {0};
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (traits[i].applies) buffer_format(&words, "%s%s", words.length ? ", " : "", traits[i].words);
    pack_label(out, buffer_text(&words));
    buffer_free(&words);
}

static void pack_kind(struct buffer *out, const struct army_kind *kind)
{
    pack_u8(out, (uint8_t)kind->letter);
    pack_u8(out, look_to_byte(look_of_kind(kind)));
    pack_label(out, kind->name);
    char price[32];
    snprintf(price, sizeof price, "%d pt%s", kind->price, plural(kind->price));
    pack_label(out, price);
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
    pack_label(out, army->name);
    char price[32];
    snprintf(price, sizeof price, "%d points", army->price);
    pack_label(out, price);
    pack_u8(out, (uint8_t)army->kind_count);
    for (size_t i = 0; i < army->kind_count; i++)
        pack_kind(out, &army->kinds[i]);
    buffer_add(out, army->front, sizeof army->front);
    buffer_add(out, army->back, sizeof army->back);
}

static bool unpack_kind(struct unpacker *in, struct roster_kind *kind)
{
    kind->letter = (char)unpack_u8(in);
    bool has_look = look_from_byte(unpack_u8(in), &kind->look);
    kind->name = unpack_label(in);
    kind->price = unpack_label(in);
    kind->traits = unpack_label(in);
    kind->reach.captures_when_moving = unpack_below(in, 2);
    kind->reach.radius = unpack_below(in, REACH_RADIUS + 1);
    int first = REACH_RADIUS - kind->reach.radius, last = REACH_RADIUS + kind->reach.radius;
    for (int rank = first; rank <= last; rank++)
        for (int file = first; file <= last; file++)
            kind->reach.marks[rank][file] = unpack_below(in, 1 << ROUTE_USES);
    return has_look && kind->letter >= 'A' && kind->letter <= 'Z';
}

static bool unpack(struct unpacker *in, enum theme theme, void *value)
{
    struct roster *roster = value;
    roster->heading = unpack_heading(in, theme);
    roster->count = unpack_below(in, ARMY_MAX_KINDS + 1);
    for (int i = 0; i < roster->count; i++)
        if (!unpack_kind(in, &roster->kinds[i])) return false;
    for (int i = 0; i < ARMY_PIECES; i++)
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
        [ACCESS_NONE] = "",
        [ACCESS_MOVE_OR_TAKE] = "moves or captures",
        [ACCESS_MOVE] = "only moves",
        [ACCESS_TAKE] = "only captures",
        [ACCESS_FIRST_MOVE] = "on its first move",
        [ACCESS_IN_DANGER] = "when in danger",
        [ACCESS_SHOT] = "shoots, after moving",
    };
    return meanings[access];
}

static void paint(const void *value, struct picture *picture)
{
    struct canvas canvas;
    paint_roster(&canvas, value);
    finish_picture(&canvas, picture);
}

static void describe(const void *value, struct buffer *alt)
{
    const struct roster *roster = value;
    describe_heading(alt, &roster->heading);
    for (int i = 0; i < ARMY_PIECES; i++)
        buffer_format(alt, "%s %c",
                      i == 0            ? "Front rank:"
                      : i == ARMY_FILES ? ". Back rank:"
                                        : "",
                      roster->kinds[roster->home[i / ARMY_FILES][i % ARMY_FILES]].letter);
    buffer_add_text(alt, ". Diagrams of how each kind moves");
    for (const struct roster_kind *kind = roster->kinds; kind < roster->kinds + roster->count; kind++) {
        buffer_format(alt, "%c %c, %s", kind == roster->kinds ? ':' : ';', kind->letter, kind->name);
        if (*kind->traits) buffer_format(alt, " (%s)", kind->traits);
    }
    buffer_add_char(alt, '.');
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
    buffer_format(out, "\n\n%c %s%s%s", kind->letter, kind->name, *kind->traits ? ": " : "", kind->traits);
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
    write_heading(out, &roster->heading);
    for (int i = 0; i < ARMY_PIECES; i++)
        buffer_format(out, "%s %c", i == ARMY_FILES ? "\n" : "",
                      roster->kinds[roster->home[i / ARMY_FILES][i % ARMY_FILES]].letter);
    bool any_is_cut = false;
    for (int i = 0; i < roster->count; i++)
        any_is_cut |= write_kind(out, &roster->kinds[i]);
    buffer_add_char(out, '\n');
    for (enum access access = ACCESS_NONE + 1; access < ACCESS_COUNT; access++)
        if (roster_uses(roster, access))
            buffer_format(out, "\n%c %s", access_signs[access], access_meaning(access));
    if (any_is_cut) buffer_add_text(out, "\n7 " LINE_MEANING);
}

const struct subject army_subject = {"army.png", sizeof(struct roster), unpack, paint, describe, write};
