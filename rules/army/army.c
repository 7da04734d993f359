/* Reads an army's lines, and checks it as a whole. */
#include "rules/army/army.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "rules/army/abilities.h"

struct home_rank {
    const char *word;
    int line; /* 0 until it is read */
    char letters[ARMY_FILES + 1];
};

struct draft {
    struct army *army;
    struct army_reader reader;
    struct home_rank front, back;
    int kind_lines[ARMY_MAX_KINDS];
    struct buffer piece_lines; /* in their standard spelling */
};

static bool read_heading(struct draft *draft)
{
    if (draft->army->name)
        return reader_fail(&draft->reader, "There is a second \"army\" line. Send one army at a time.");
    reader_accept(&draft->reader, ":");
    draft->army->name = reader_name(&draft->reader, &draft->army->memory, "", "The army");
    return draft->army->name;
}

static bool read_letter(struct draft *draft, char *letter)
{
    struct army_reader *reader = &draft->reader;
    struct army_word word = reader_peek(reader);
    if (word.text[0] < 'a' || word.text[0] > 'z' || word.text[1])
        return reader_expected(reader, "a letter from A to Z",
                               "Begin like \"piece R Rook: move cardinal 7\".");
    *letter = (char)toupper(word.text[0]);
    if (*letter == 'X')
        return reader_fail(reader,
                           "X marks a capture in moves, so no kind may have it. Choose another letter.");
    const struct army_kind *holder = army_find_kind(draft->army, *letter);
    if (holder)
        return reader_fail(reader, "%s already has the letter %c. Choose another.", holder->name, *letter);
    reader->at = word.end;
    return true;
}

static bool read_piece(struct draft *draft)
{
    struct army *army = draft->army;
    struct army_reader *reader = &draft->reader;
    if (army->kind_count == ARMY_MAX_KINDS)
        return reader_fail(reader, "An army has %d pieces, so it has no room for another kind. Drop one.",
                           ARMY_PIECES);
    struct army_kind *kind = &army->kinds[army->kind_count];
    if (!read_letter(draft, &kind->letter)) return false;
    if (!strchr(reader->at, ':'))
        return reader_fail(
            reader, "There is no colon after the name. Write it like \"piece R Rook: move cardinal 7\".");
    reader_spell(reader, "piece ");
    reader_spell(reader, (char[]){kind->letter, ' ', '\0'});
    kind->name = reader_name(reader, &army->memory, ":", "The piece");
    if (!kind->name) return false;
    reader_spell(reader, reader_next(reader).text);
    if (!army_read_abilities(reader, &army->memory, kind)) return false;
    reader_spell(reader, "\n");
    buffer_add(&draft->piece_lines, reader->spelled.data, reader->spelled.length);
    army->kind_by_letter[kind->letter - 'A'] = kind;
    draft->kind_lines[army->kind_count++] = reader->line;
    return true;
}

static bool read_rank(struct army_reader *reader, struct home_rank *rank)
{
    if (rank->line)
        return reader_fail(reader, "Line %d already gives the %s rank. Keep one of them.", rank->line,
                           rank->word);
    reader_accept(reader, ":");
    int count = 0;
    for (; *reader->at; reader->at++) {
        if (*reader->at == ' ') continue;
        if (!isalpha((unsigned char)*reader->at))
            return reader_expected(reader, "a piece's letter",
                                   "Fill all 8 squares of the rank, as in \"back RNBQKBNR\".");
        if (count++ < ARMY_FILES) rank->letters[count - 1] = (char)toupper(*reader->at);
    }
    if (count != ARMY_FILES)
        return reader_fail(reader,
                           "The %s rank has %d piece%s. Give it 8 letters, from the a-file to the h-file.",
                           rank->word, count, plural(count));
    rank->line = reader->line;
    return true;
}

static bool read_line(struct draft *draft)
{
    struct army_reader *reader = &draft->reader;
    buffer_truncate(&reader->spelled, 0);
    if (reader_at_end(reader)) return true;
    if (reader_accept(reader, "piece")) return read_piece(draft);
    if (reader_accept(reader, "army")) return read_heading(draft);
    if (reader_accept(reader, "front")) return read_rank(reader, &draft->front);
    if (reader_accept(reader, "back")) return read_rank(reader, &draft->back);
    return reader_expected(
        reader, "how a line begins",
        "Begin each with army, piece, front or back, and keep a piece's abilities on its line.");
}

static bool read_lines(struct draft *draft, char *text)
{
    for (char *line; (line = strsep(&text, "\n"));) {
        for (size_t length = strlen(line); length > 0 && strchr("; ", line[length - 1]); length--)
            line[length - 1] = '\0';
        draft->reader.at = line;
        draft->reader.line++;
        if (!read_line(draft)) return false;
    }
    draft->reader.line = 0;
    if (draft->army->name) return true;
    return reader_fail(&draft->reader, "The army has no name. Begin with a line like \"army Iron Guard\".");
}

static bool place_rank(struct draft *draft, const struct home_rank *rank, uint8_t kinds[ARMY_FILES])
{
    struct army *army = draft->army;
    draft->reader.line = rank->line;
    if (!rank->line)
        return reader_fail(
            &draft->reader,
            "The army has no %s rank. Add a line with \"%s\" and 8 letters, from the a-file to the h-file.",
            rank->word, rank->word);
    for (int file = 0; file < ARMY_FILES; file++) {
        char letter = rank->letters[file];
        const struct army_kind *kind = army_find_kind(army, letter);
        if (!kind)
            return reader_fail(&draft->reader,
                               "No kind has the letter %c. Use another, or add a \"piece\" line for it.",
                               letter);
        kinds[file] = (uint8_t)(kind - army->kinds);
        army->kinds[kinds[file]].placed++;
    }
    return true;
}

static bool muster(struct draft *draft)
{
    struct army *army = draft->army;
    struct army_reader *reader = &draft->reader;
    int leaders = 0, defensive = 0;
    for (size_t i = 0; i < army->kind_count; i++) {
        const struct army_kind *kind = &army->kinds[i];
        reader->line = draft->kind_lines[i];
        leaders += kind->leader ? kind->placed : 0;
        defensive += kind->defensive ? kind->placed : 0;
        if (kind->placed == 0)
            return reader_fail(reader,
                               "%s is not placed. Put %c in the front or back rank, or drop this line.",
                               kind->name, kind->letter);
        if (leaders > 1)
            return reader_fail(reader,
                               "With %s there are %d Leaders. Place exactly one piece that has \"leader\".",
                               kind->name, leaders);
        if (defensive > ARMY_MAX_DEFENSIVE)
            return reader_fail(reader, "With %s there are %d Defensive pieces. Place at most %d.", kind->name,
                               defensive, ARMY_MAX_DEFENSIVE);
        army->price += kind->placed * kind->price;
        army->has_house |= kind->has_house;
        army->has_cowardice |= kind->routes[ROUTES_COWARDICE].count > 0;
    }
    reader->line = 0;
    return leaders == 1 ||
           reader_fail(reader, "The army has no Leader. Add \"; leader\" to a kind that is placed once.");
}

static bool fits(struct army_reader *reader, size_t length)
{
    return length <= ARMY_MAX_TEXT ||
           reader_fail(reader, "The text is too long for an army. Keep it to %d bytes.", ARMY_MAX_TEXT);
}

static bool spell_out(struct draft *draft)
{
    struct army *army = draft->army;
    army->text = arena_format(&army->memory, "army %s\n%sfront %s\nback %s\n", army->name,
                              buffer_text(&draft->piece_lines), draft->front.letters, draft->back.letters);
    return fits(&draft->reader, strlen(army->text));
}

struct army *army_parse(const char *text, size_t length, struct army_error *error)
{
    struct army_error unwanted;
    struct arena scratch = {0};
    struct army *army = allocate(1, sizeof *army);
    struct draft draft = {
        .army = army,
        .reader = {.spelled.arena = &scratch, .error = error ? error : &unwanted},
        .front.word = "front",
        .back.word = "back",
        .piece_lines.arena = &scratch,
    };
    bool read = fits(&draft.reader, length) && read_lines(&draft, army_text_tidy(&scratch, text, length)) &&
                place_rank(&draft, &draft.front, army->front) &&
                place_rank(&draft, &draft.back, army->back) && muster(&draft) && spell_out(&draft);
    arena_free(&scratch);
    if (read) return army;
    army_free(army);
    return NULL;
}

void army_free(struct army *army)
{
    if (!army) return;
    arena_free(&army->memory);
    free(army);
}

struct army *army_move_to(struct arena *arena, struct army *army)
{
    if (!army) return NULL;
    arena_adopt(arena, &army->memory);
    struct army *moved = arena_bytes(arena, army, sizeof *army);
    for (size_t i = 0; i < moved->kind_count; i++)
        moved->kind_by_letter[moved->kinds[i].letter - 'A'] = &moved->kinds[i];
    free(army);
    return moved;
}

bool army_is_standard(const struct army *army)
{
    return strcmp(army->text, army_standard_text()) == 0;
}
