/* Reads an army's lines, and checks it as a whole. */
#include "rules/army/army.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "rules/army/abilities.h"
#include "rules/army/published.h"
#include "rules/army/published_read.h"

struct home_rank {
    const char *word;
    int line; /* 0 until it is read */
    char letters[ARMY_FILES + 1];
};

struct army_parser {
    struct army *army;
    struct army_reader reader;
    struct home_rank front, back;
    int kind_lines[ARMY_MAX_KINDS];
    struct buffer piece_lines; /* in their standard spelling */
};

static bool read_heading(struct army_parser *parser)
{
    if (parser->army->name) return reader_fail(&parser->reader, ARMY_SECOND_HEADING);
    reader_accept(&parser->reader, ":");
    parser->army->name =
        reader_name(&parser->reader, &parser->army->memory, "", ARMY_UNNAMED, ARMY_NAME_TOO_LONG);
    return parser->army->name;
}

static bool read_letter(struct army_parser *parser, char *letter)
{
    struct army_reader *reader = &parser->reader;
    struct army_word word = reader_peek(reader);
    if (word.text[0] < 'a' || word.text[0] > 'z' || word.text[1])
        return reader_fail(reader, ARMY_EXPECTED_KIND_LETTER);
    *letter = (char)toupper(word.text[0]);
    if (*letter == 'X') return reader_fail(reader, ARMY_LETTER_X);
    const struct army_kind *holder = army_find_kind(parser->army, *letter);
    if (holder) return reader_fail_kind(reader, holder, (struct army_error){.fault = ARMY_LETTER_TAKEN});
    reader->at = word.end;
    return true;
}

static bool read_piece(struct army_parser *parser)
{
    struct army *army = parser->army;
    struct army_reader *reader = &parser->reader;
    if (army->kind_count == ARMY_MAX_KINDS)
        return reader_fail_with(reader,
                                (struct army_error){.fault = ARMY_TOO_MANY_KINDS, .number = ARMY_PIECES});
    struct army_kind *kind = &army->kinds[army->kind_count];
    if (!read_letter(parser, &kind->letter)) return false;
    if (!strchr(reader->at, ':')) return reader_fail(reader, ARMY_NO_COLON);
    reader_spell(reader, "piece ");
    reader_spell(reader, (char[]){kind->letter, ' ', '\0'});
    kind->name = reader_name(reader, &army->memory, ":", ARMY_KIND_UNNAMED, ARMY_KIND_NAME_TOO_LONG);
    if (!kind->name) return false;
    reader_spell(reader, reader_next(reader).text);
    if (!army_read_abilities(reader, &army->memory, kind)) return false;
    reader_spell(reader, "\n");
    buffer_add(&parser->piece_lines, reader->spelled.data, reader->spelled.length);
    army->kind_by_letter[kind->letter - 'A'] = kind;
    parser->kind_lines[army->kind_count++] = reader->line;
    return true;
}

static bool read_rank(struct army_reader *reader, struct home_rank *rank)
{
    if (rank->line)
        return reader_fail_with(
            reader,
            (struct army_error){.fault = ARMY_SECOND_RANK, .keyword = rank->word, .number = rank->line});
    reader_accept(reader, ":");
    int count = 0;
    for (; *reader->at; reader->at++) {
        if (*reader->at == ' ') continue;
        if (!isalpha((unsigned char)*reader->at)) return reader_fail(reader, ARMY_EXPECTED_RANK_LETTER);
        if (count++ < ARMY_FILES) rank->letters[count - 1] = (char)toupper(*reader->at);
    }
    if (count != ARMY_FILES)
        return reader_fail_with(
            reader, (struct army_error){.fault = ARMY_RANK_LENGTH, .keyword = rank->word, .number = count});
    rank->line = reader->line;
    return true;
}

static bool read_line(struct army_parser *parser)
{
    struct army_reader *reader = &parser->reader;
    buffer_truncate(&reader->spelled, 0);
    if (reader_at_end(reader)) return true;
    if (reader_accept(reader, "piece")) return read_piece(parser);
    if (reader_accept(reader, "army")) return read_heading(parser);
    if (reader_accept(reader, "front")) return read_rank(reader, &parser->front);
    if (reader_accept(reader, "back")) return read_rank(reader, &parser->back);
    return reader_fail(reader, ARMY_EXPECTED_LINE_START);
}

static bool read_lines(struct army_parser *parser, char *text)
{
    for (char *line; (line = strsep(&text, "\n"));) {
        for (size_t length = strlen(line); length > 0 && strchr("; ", line[length - 1]); length--)
            line[length - 1] = '\0';
        parser->reader.at = line;
        parser->reader.line++;
        if (!read_line(parser)) return false;
    }
    parser->reader.line = 0;
    if (parser->army->name) return true;
    return reader_fail(&parser->reader, ARMY_NO_HEADING);
}

static bool place_rank(struct army_parser *parser, const struct home_rank *rank, uint8_t kinds[ARMY_FILES])
{
    struct army *army = parser->army;
    parser->reader.line = rank->line;
    if (!rank->line)
        return reader_fail_with(&parser->reader,
                                (struct army_error){.fault = ARMY_NO_RANK, .keyword = rank->word});
    for (int file = 0; file < ARMY_FILES; file++) {
        char letter = rank->letters[file];
        const struct army_kind *kind = army_find_kind(army, letter);
        if (!kind)
            return reader_fail_with(&parser->reader,
                                    (struct army_error){.fault = ARMY_UNKNOWN_LETTER, .letter = letter});
        kinds[file] = (uint8_t)(kind - army->kinds);
        army->kinds[kinds[file]].placed++;
    }
    return true;
}

static bool count_pieces(struct army_parser *parser)
{
    struct army *army = parser->army;
    struct army_reader *reader = &parser->reader;
    int leaders = 0, defensive = 0;
    for (size_t i = 0; i < army->kind_count; i++) {
        const struct army_kind *kind = &army->kinds[i];
        reader->line = parser->kind_lines[i];
        leaders += kind->leader ? kind->placed : 0;
        defensive += kind->defensive ? kind->placed : 0;
        if (kind->placed == 0)
            return reader_fail_kind(reader, kind, (struct army_error){.fault = ARMY_KIND_NOT_PLACED});
        if (leaders > 1)
            return reader_fail_kind(reader, kind,
                                    (struct army_error){.fault = ARMY_TOO_MANY_LEADERS, .number = leaders});
        if (defensive > ARMY_MAX_DEFENSIVE)
            return reader_fail_kind(
                reader, kind, (struct army_error){.fault = ARMY_TOO_MANY_DEFENSIVE, .number = defensive});
        army->price += kind->placed * kind->price;
        army->has_house |= kind->has_house;
        army->has_cowardice |= kind->routes[ROUTES_COWARDICE].count > 0;
    }
    reader->line = 0;
    return leaders == 1 || reader_fail(reader, ARMY_NO_LEADER);
}

static bool fits(struct army_reader *reader, size_t length)
{
    return length <= ARMY_MAX_TEXT ||
           reader_fail_with(reader,
                            (struct army_error){.fault = ARMY_TEXT_TOO_LONG, .number = ARMY_MAX_TEXT});
}

static bool spell_out(struct army_parser *parser)
{
    struct army *army = parser->army;
    army->text = arena_format(&army->memory, "army %s\n%sfront %s\nback %s\n", army->name,
                              buffer_text(&parser->piece_lines), parser->front.letters, parser->back.letters);
    return fits(&parser->reader, strlen(army->text));
}

static bool read_own_spelling(struct army_parser *parser, char *text)
{
    return read_lines(parser, text) && place_rank(parser, &parser->front, parser->army->front) &&
           place_rank(parser, &parser->back, parser->army->back) && count_pieces(parser) && spell_out(parser);
}

static bool read_text(struct army_parser *parser, struct arena *scratch, char *text)
{
    if (!army_text_is_published(text)) {
        army_text_break_single_line(text);
        return read_own_spelling(parser, text);
    }
    struct printed_figures figures = {0};
    char *ours = published_translate(scratch, &parser->reader, text, &figures);
    return ours && read_own_spelling(parser, ours) &&
           published_check(&parser->reader, &figures, parser->army);
}

struct army *army_parse(const char *text, size_t length, struct army_error *error)
{
    struct army_error unwanted;
    struct arena scratch = {0};
    struct army *army = allocate(1, sizeof *army);
    struct army_parser parser = {
        .army = army,
        .reader = {.at = "", .spelled.arena = &scratch, .error = error ? error : &unwanted},
        .front.word = "front",
        .back.word = "back",
        .piece_lines.arena = &scratch,
    };
    bool read =
        fits(&parser.reader, length) && read_text(&parser, &scratch, army_text_tidy(&scratch, text, length));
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
