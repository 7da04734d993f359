/* A knockout's bracket. As bytes:
 *
 *     title and subtitle as text, u8 rounds
 *     for each match, round by round: two names and two scores as text, and u8 winner
 */
#include "daemon/render/heading.h"
#include "daemon/render/lettering.h"

enum { MATCHES_MAX = (1 << DRAWN_ROUNDS_MAX) - 1 };
enum { ENTRY_HEIGHT = 34, MATCH_HEIGHT = 2 * ENTRY_HEIGHT, MATCH_PITCH = MATCH_HEIGHT + 12 };
enum { MATCH_WIDTH = 210, LINK_WIDTH = 28, ROUND_PITCH = MATCH_WIDTH + LINK_WIDTH, LEAST_WIDTH = 420 };
enum { ROUND_NAME_HEIGHT = 32, EDGE = 10, LINE = 2, CROWN_WIDTH = 24 };

struct tree {
    struct heading heading;
    int rounds;
    struct drawn_match matches[MATCHES_MAX];
};

void drawing_add_bracket(struct buffer *out, const struct drawn_bracket *bracket, enum theme theme)
{
    size_t rounds = bracket->rounds < DRAWN_ROUNDS_MAX ? bracket->rounds : DRAWN_ROUNDS_MAX;
    size_t total = ((size_t)1 << bracket->rounds) - 1, shown = ((size_t)1 << rounds) - 1;
    pack_preamble(out, SUBJECT_BRACKET, theme);
    pack_label(out, bracket->title);
    pack_label(out, bracket->subtitle);
    pack_u8(out, (uint8_t)rounds);
    for (size_t i = total - shown; i < total; i++) {
        const struct drawn_match *match = &bracket->matches[i];
        const char *labels[] = {match->names[0], match->names[1], match->scores[0], match->scores[1]};
        for (size_t label = 0; label < COUNT_OF(labels); label++)
            pack_label(out, labels[label]);
        pack_u8(out, (uint8_t)match->winner);
    }
}

static bool unpack(struct drawing_reader *reader, void *value)
{
    struct unpacker *in = &reader->in;
    struct tree *tree = value;
    tree->heading = unpack_heading(reader);
    tree->rounds = unpack_below(in, DRAWN_ROUNDS_MAX + 1);
    for (struct drawn_match *match = tree->matches; match < tree->matches + (1 << tree->rounds) - 1;
         match++) {
        match->names[0] = unpack_label(reader);
        match->names[1] = unpack_label(reader);
        match->scores[0] = unpack_label(reader);
        match->scores[1] = unpack_label(reader);
        match->winner = unpack_below(in, 3);
    }
    return tree->rounds > 0;
}

static int matches_in(const struct tree *tree, int round)
{
    return 1 << (tree->rounds - 1 - round);
}

static const struct drawn_match *match_at(const struct tree *tree, int round, int index)
{
    return &tree->matches[(1 << tree->rounds) - 2 * matches_in(tree, round) + index];
}

static const char *round_name(const struct tree *tree, int round)
{
    static const char *const names[DRAWN_ROUNDS_MAX] = {
        UNWORDED("Final"),       UNWORDED("Semi-finals"), UNWORDED("Quarter-finals"),
        UNWORDED("Round of 16"), UNWORDED("Round of 32"),
    };
    return names[tree->rounds - 1 - round];
}

/* An empty place is a bye once its match has been won. */
static const char *entry_name(const struct drawn_match *match, int side)
{
    return *match->names[side] ? match->names[side]
           : match->winner     ? UNWORDED_IN("in place of an opponent", "bye")
                               : "…";
}

static int match_middle(int round, int index)
{
    return HEADING_HEIGHT + ROUND_NAME_HEIGHT + ((2 * index + 1) << round) * MATCH_PITCH / 2;
}

static void paint_entry(struct canvas *canvas, const struct drawn_match *match, int side, struct box box,
                        bool final)
{
    bool won = match->winner == side + 1, champion = won && final;
    enum ink ink = champion ? INK_BLACK : won || !match->winner ? INK_WHITE : INK_MUTED;
    struct lettering lettering = {won ? FACE_STRONG : FACE_BODY, ink};
    int left = box.x + EDGE, right = box.x + box.width - EDGE, middle = box.y + box.height / 2;
    if (champion) {
        canvas_card(canvas, box, 7, INK_GOLD);
        canvas_stamp(canvas, &tile_icons[ICON_CROWN], left + 8, middle, solid(INK_BLACK));
        left += CROWN_WIDTH;
    }
    right -= draw_words_before(canvas, match->scores[side], lettering, right, middle, box.width / 3);
    draw_unworded(canvas, entry_name(match, side), lettering, left, middle, right - left - EDGE / 2);
}

/* The fork from the two matches that feed this one. */
static void paint_link(struct canvas *canvas, int round, int index)
{
    int left = SHEET_MARGIN + round * ROUND_PITCH - LINK_WIDTH, fork = left + (LINK_WIDTH - LINE) / 2;
    int upper = match_middle(round - 1, 2 * index) - 1, lower = match_middle(round - 1, 2 * index + 1) - 1;
    const struct box lines[] = {
        {left, upper, fork - left, LINE},
        {left, lower, fork - left, LINE},
        {fork, upper, LINE, lower - upper + LINE},
        {fork, (upper + lower) / 2, left + LINK_WIDTH - fork, LINE},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        canvas_fill(canvas, lines[i], INK_MUTED);
}

static void paint_match(struct canvas *canvas, const struct tree *tree, int round, int index)
{
    int x = SHEET_MARGIN + round * ROUND_PITCH, middle = match_middle(round, index);
    canvas_card(canvas, (struct box){x, middle - ENTRY_HEIGHT, MATCH_WIDTH, MATCH_HEIGHT}, 7, INK_PANEL);
    canvas_fill(canvas, (struct box){x, middle - 1, MATCH_WIDTH, LINE}, INK_FRAME);
    for (int side = 0; side < 2; side++)
        paint_entry(canvas, match_at(tree, round, index), side,
                    (struct box){x, middle + (side - 1) * ENTRY_HEIGHT, MATCH_WIDTH, ENTRY_HEIGHT},
                    round + 1 == tree->rounds);
    if (round > 0) paint_link(canvas, round, index);
}

static void paint_tree(struct canvas *canvas, const struct tree *tree, const struct language *language)
{
    int width = tree->rounds * ROUND_PITCH - LINK_WIDTH;
    open_sheet(canvas, &tree->heading, width > LEAST_WIDTH ? width : LEAST_WIDTH,
               ROUND_NAME_HEIGHT + matches_in(tree, 0) * MATCH_PITCH);
    canvas->language = language;
    for (int round = 0; round < tree->rounds; round++) {
        draw_unworded(canvas, round_name(tree, round), (struct lettering){FACE_SMALL, INK_MUTED},
                      SHEET_MARGIN + round * ROUND_PITCH + EDGE, HEADING_HEIGHT + ROUND_NAME_HEIGHT / 2,
                      MATCH_WIDTH);
        for (int index = 0; index < matches_in(tree, round); index++)
            paint_match(canvas, tree, round, index);
    }
}

static void paint(const void *value, struct drawing_reader *reader, struct picture *picture)
{
    struct canvas canvas;
    paint_tree(&canvas, value, reader->language);
    finish_picture(&canvas, picture);
}

static void add_match(struct buffer *out, const struct drawn_match *match)
{
    int first = match->winner == 2, second = !first;
    const char *own = match->scores[first], *other = match->scores[second];
    bool is_bye = match->winner && !*match->names[second], has_score = match->winner && *own && *other;
    const char *template = is_bye          ? TEMPLATE("{first} had a bye")
                           : has_score     ? TEMPLATE("{first} beat {second} {own}-{other}")
                           : match->winner ? TEMPLATE("{first} beat {second}")
                                           : TEMPLATE("{first} v {second}");
    sentence_add(out, WORDS_FROM(template, STYLED("first", entry_name(match, first)),
                                 STYLED("second", entry_name(match, second)), TEXT("own", own),
                                 TEXT("other", other)));
    if (!is_bye && !has_score && (*own || *other)) buffer_format(out, " (%s)", *own ? own : other);
}

/* From the final down, since the end may be cut. */
static void describe(const void *value, struct buffer *alt)
{
    const struct tree *tree = value;
    describe_heading(alt, &tree->heading);
    say(alt, WORDS("A knockout bracket."));
    for (int round = tree->rounds - 1; round >= 0; round--) {
        buffer_format(alt, " %s: ", round_name(tree, round));
        for (int index = 0; index < matches_in(tree, round); index++) {
            add_match(alt, match_at(tree, round, index));
            buffer_add_text(alt, index + 1 < matches_in(tree, round) ? "; " : ".");
        }
    }
}

/* A tree is too wide for a phone, so text lists the rounds. */
static void write(const void *value, enum text_style style, struct buffer *out)
{
    (void)style;
    const struct tree *tree = value;
    write_heading(out, &tree->heading);
    for (int round = 0; round < tree->rounds; round++) {
        buffer_format(out, "%s%s", round > 0 ? "\n" : "", round_name(tree, round));
        for (int index = 0; index < matches_in(tree, round); index++) {
            buffer_add_text(out, "\n  ");
            add_match(out, match_at(tree, round, index));
        }
    }
}

const struct subject bracket_subject = {"bracket.png", sizeof(struct tree), unpack, paint, describe, write};
