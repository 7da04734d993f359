#include "daemon/host/learning/puzzle_ratings.h"

#include "common/packing.h"
#include "common/strings.h"
#include "daemon/host/learning/puzzle_book.h"
#include "daemon/host/people/glicko.h"
#include "daemon/host/people/ratings.h"

enum {
    FIRST_RATING = 1000, /* among the easiest puzzles */
    FIRST_DEVIATION = 250,
    PUZZLE_DEVIATION = 150, /* a difficulty is only an estimate */
    SEEN_KEPT = 150,        /* fewer than any game ships with, so one is always left */
};

/* A newcomer's, if they have none. */
static struct puzzle_rating puzzle_rating_of(struct host *host, const char *person,
                                             const struct variant *variant)
{
    struct puzzle_ratings ratings = puzzle_ratings_of(host->db, person);
    for (size_t i = 0; i < ratings.count; i++)
        if (same_text(ratings.items[i].variant, variant->name)) return ratings.items[i];
    return (struct puzzle_rating){person, variant->name,
                                  .strength = {FIRST_RATING, FIRST_DEVIATION, NEWCOMER_STRENGTH.volatility}};
}

static struct bytes with_id(struct host *host, struct bytes seen, const char *line)
{
    struct buffer ids = {.arena = host_arena(host)};
    buffer_add(&ids, seen.data, seen.length);
    pack_u32(&ids, puzzle_id(line));
    if (ids.length > SEEN_KEPT * sizeof(uint32_t)) buffer_drop_front(&ids, sizeof(uint32_t));
    return buffer_bytes(&ids);
}

const char *puzzle_choose(struct host *host, const char *person, const struct variant *variant,
                          const char *except)
{
    struct puzzle_rating rating = puzzle_rating_of(host, person, variant);
    const char *line = puzzle_book_near(host_arena(host), variant, rating.strength.points,
                                        except ? with_id(host, rating.seen, except) : rating.seen);
    if (!line) return NULL;
    rating.seen = with_id(host, rating.seen, line);
    puzzle_rating_store(host->db, &rating);
    return line;
}

struct puzzle_rating_change puzzle_rate(struct host *host, const char *person, const struct variant *variant,
                                        int difficulty, bool is_solved)
{
    struct puzzle_rating rating = puzzle_rating_of(host, person, variant);
    int before = whole_points(rating.strength.points);
    struct encounter puzzle = {{difficulty, PUZZLE_DEVIATION, NEWCOMER_STRENGTH.volatility}, is_solved};
    rating.strength = glicko_rate(rating.strength, &puzzle, 1);
    ++*(is_solved ? &rating.solved : &rating.failed);
    rating.played = host->date;
    puzzle_rating_store(host->db, &rating);
    return (struct puzzle_rating_change){before, whole_points(rating.strength.points)};
}
