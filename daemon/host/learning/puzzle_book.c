#include "daemon/host/learning/puzzle_book.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "common/files.h"
#include "common/log.h"
#include "common/packing.h"
#include "common/strings.h"
#include "daemon/learn/puzzle.h"
#include "daemon/learn/shipped_puzzles.h"

enum {
    LARGEST_FILE = 512 * 1024,
    RATING_SPREAD = 150, /* so that equals do not all get the same puzzles in the same order */
    MOST_UNSOUND = 3,    /* passed over in one choice: each costs a search */
    STRIDE = 1000003,    /* a prime above any count of puzzles */
};

/* The operator's lines, by game. Read-only once loaded. */
static struct {
    struct arena arena;
    const char **lines;
} added;

struct book {
    const char **lines;
    size_t count;
};

static void add_lines(struct arena *arena, struct book *book, const char *text)
{
    for (char *rest = arena_string(arena, text), *line; (line = strsep(&rest, "\n"));) {
        if (!*line) continue;
        book->lines = arena_make_room(arena, book->lines, book->count, sizeof *book->lines);
        book->lines[book->count++] = line;
    }
}

static struct book book_of(struct arena *arena, const struct variant *variant)
{
    struct book book = {0};
    add_lines(arena, &book, shipped_puzzles(variant));
    for (size_t i = 0; added.lines && i < variant_count(); i++)
        if (variant_at(i) == variant) add_lines(arena, &book, added.lines[i]);
    return book;
}

static const char *readable_lines(const struct variant *variant, const char *path, char *text)
{
    struct buffer kept = {.arena = &added.arena};
    size_t number = 0, bad = 0, first_bad = 0;
    for (char *line; (line = strsep(&text, "\n"));) {
        struct arena arena = {0};
        struct puzzle puzzle;
        number++;
        line = trim_spaces(line);
        if (puzzle_read(&arena, variant, line, &puzzle))
            buffer_format(&kept, "%s\n", puzzle_line(&arena, &puzzle));
        else if (*line && bad++ == 0)
            first_bad = number;
        arena_free(&arena);
    }
    if (bad)
        log_warning("%s: line %zu is not a puzzle of %s, and is left out (%zu such in all)", path, first_bad,
                    variant->name, bad);
    return buffer_text(&kept);
}

void puzzle_book_load(const char *folder)
{
    arena_free(&added.arena);
    added.lines = arena_allocate(&added.arena, variant_count(), sizeof *added.lines);
    for (size_t i = 0; i < variant_count(); i++) {
        const char *path = arena_format(&added.arena, "%s/puzzles/%s.txt", folder, variant_at(i)->name);
        struct buffer text = {0};
        struct problem problem;
        if (access(path, F_OK) != 0) continue;
        if (file_read_text(path, LARGEST_FILE, &text, &problem))
            added.lines[i] = readable_lines(variant_at(i), path, text.data);
        else
            log_warning("%s, so its puzzles are left out", problem.text);
        buffer_free(&text);
    }
}

uint32_t puzzle_id(const char *line)
{
    return (uint32_t)crc32_z(0, (const Bytef *)line, strlen(line));
}

/* Proving every line would slow the start, so an operator's are proved as they are set. */
static bool is_sound(struct arena *arena, const struct variant *variant, const char *line)
{
    struct puzzle puzzle;
    if (puzzle_read(arena, variant, line, &puzzle) && puzzle_is_sound(&puzzle)) return true;
    log_warning("this puzzle of %s is passed over, since its solution cannot be proved: %s", variant->name,
                line);
    return false;
}

static bool is_among(const char *line, struct bytes seen)
{
    uint32_t id = puzzle_id(line);
    for (struct unpacker in = {.rest = seen}; in.rest.length > 0 && !in.damaged;)
        if (unpack_u32(&in) == id) return true;
    return false;
}

/* Takes it out of the book. */
static const char *take_nearest(struct book *book, double rating, struct bytes seen)
{
    size_t best = book->count, start = randombytes_uniform((uint32_t)book->count);
    double least = INFINITY;
    for (size_t i = 0; i < book->count; i++) {
        size_t index = (start + i) * STRIDE % book->count;
        double distance = fabs(strtod(book->lines[index], NULL) - rating);
        if (distance >= least || is_among(book->lines[index], seen)) continue;
        least = distance;
        best = index;
    }
    if (best == book->count) return NULL;
    const char *line = book->lines[best];
    book->lines[best] = book->lines[--book->count];
    return line;
}

const char *puzzle_book_near(struct arena *arena, const struct variant *variant, double rating,
                             struct bytes seen)
{
    struct book book = book_of(arena, variant);
    rating += (double)randombytes_uniform(2 * RATING_SPREAD) - RATING_SPREAD;
    for (int unsound = 0; unsound <= MOST_UNSOUND; unsound++) {
        const char *line = take_nearest(&book, rating, seen);
        if (!line || is_sound(arena, variant, line)) return line;
    }
    return NULL;
}

const char *puzzle_book_at(struct arena *arena, const struct variant *variant, uint64_t place)
{
    struct book book = book_of(arena, variant);
    for (uint64_t unsound = 0; book.count > 0 && unsound <= MOST_UNSOUND; unsound++) {
        const char *line = book.lines[(place + unsound) % book.count * STRIDE % book.count];
        if (is_sound(arena, variant, line)) return line;
    }
    return NULL;
}
