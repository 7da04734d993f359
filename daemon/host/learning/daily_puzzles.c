#include "daemon/host/learning/daily_puzzles.h"

#include "daemon/host/learning/puzzle_book.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/preferences.h"

/* So that no edition is cut short by a change of time, or by a host that comes back late. */
#define SHORTEST_EDITION (6 * HOUR)

int64_t daily_puzzle_next(const struct daily_puzzle *daily)
{
    struct recurrence every_day = {"FREQ=DAILY", daily->time_of_day, daily->zone};
    return recurrence_first(&every_day, daily->posted + SHORTEST_EDITION);
}

static const struct variant *next_variant(struct host *host, const struct daily_puzzle *daily)
{
    const struct variant *chosen = daily->chosen_variant ? variant_find(daily->chosen_variant) : NULL;
    if (chosen) return chosen;
    struct channel_settings settings = channel_settings_of(host, daily->channel);
    if (!daily->variant) return settings.game;
    size_t last = 0;
    while (variant_at(last) && variant_at(last) != variant_find(daily->variant))
        last++;
    for (size_t i = 1; i <= variant_count(); i++) {
        const struct variant *variant = variant_at((last + i) % variant_count());
        if (channel_allows_game(&settings, variant)) return variant;
    }
    return settings.game;
}

static void begin_edition(struct host *host, struct daily_news *news)
{
    struct daily_puzzle *daily = &news->daily;
    const struct variant *variant = next_variant(host, daily);
    const char *line =
        puzzle_book_at(host_arena(host), variant, puzzle_id(daily->channel) + (uint64_t)daily->edition);
    if (!line) return;
    news->is_new_edition = true;
    news->before = *daily;
    daily->edition++;
    daily->variant = variant->name;
    daily->line = line;
    daily->solvers = 0;
}

static void save_and_wait(struct host *host, struct daily_puzzle *daily)
{
    daily_puzzle_store(host->db, daily);
    timer_set(host->db,
              &(struct timer){DAILY_PUZZLE_TIMER, daily->number, WALL_CLOCK, daily_puzzle_next(daily)});
}

static struct host_result check_settable(struct host *host, const struct actor *actor)
{
    struct host_result result = access_check(host, actor);
    return host_refused(result) ? result : channel_check_settable(host, actor);
}

struct daily_news host_start_daily_puzzle(struct host *host, const struct actor *actor,
                                          const struct variant *variant, int64_t time_of_day,
                                          const char *zone)
{
    struct daily_news news = {.access = check_settable(host, actor)};
    if (host_refused(news.access)) return news;
    struct daily_puzzle *daily = &news.daily;
    if (!daily_puzzle_in(host->db, actor->venue.channel, daily))
        *daily = (struct daily_puzzle){.channel = actor->venue.channel, .community = actor->venue.community};
    daily->is_on = true;
    daily->chosen_variant = variant ? variant->name : NULL;
    daily->time_of_day = time_of_day;
    daily->zone = zone;
    if (!daily->line || daily_puzzle_next(daily) <= host->date) {
        begin_edition(host, &news);
        daily->posted = host->date;
    }
    save_and_wait(host, daily);
    return news;
}

struct host_result host_stop_daily_puzzle(struct host *host, const struct actor *actor)
{
    struct host_result result = check_settable(host, actor);
    struct daily_puzzle daily;
    if (host_refused(result) || !daily_puzzle_in(host->db, actor->venue.channel, &daily)) return result;
    daily.is_on = false;
    daily_puzzle_store(host->db, &daily);
    timer_cancel(host->db, DAILY_PUZZLE_TIMER, daily.number);
    return result;
}

struct daily_news host_daily_puzzle_due(struct host *host, const struct timer *timer)
{
    struct daily_news news = {0};
    struct daily_puzzle *daily = &news.daily;
    if (!daily_puzzle_find(host->db, timer->subject, daily) || !daily->is_on) return news;
    if (!access_mark_of(host, daily->community, ACCESS_SUSPENDED) &&
        !access_mark_of(host, daily->community, ACCESS_REMOVED))
        begin_edition(host, &news);
    daily->posted = host->date;
    save_and_wait(host, daily);
    return news;
}

bool daily_puzzle_for(struct host *host, const struct actor *actor, struct daily_puzzle *daily)
{
    bool is_here = daily_puzzle_in(host->db, actor->venue.channel, daily);
    if (is_here && daily->is_on) return daily->line != NULL;
    return ((actor->is_direct && daily_puzzle_last_tried(host->db, actor->person.id, daily)) || is_here) &&
           daily->line;
}

struct daily_score daily_score_now(struct host *host, const struct daily_puzzle *daily,
                                   const struct person *person)
{
    struct daily_score score = {.daily = daily->number};
    daily_score_find(host->db, daily->number, person->id, &score);
    if (score.edition != daily->edition) score.tries_left = DAILY_TRIES;
    score.edition = daily->edition;
    score.person = *person;
    score.date = host->date;
    return score;
}

int64_t daily_streak(const struct daily_puzzle *daily, const struct daily_score *score)
{
    if (score->last_solved == daily->edition) return score->streak;
    bool has_failed = score->edition == daily->edition && score->tries_left == 0;
    return score->last_solved == daily->edition - 1 && !has_failed ? score->streak : 0;
}

void daily_note_solved(struct host *host, struct daily_puzzle *daily, struct daily_score *score)
{
    score->streak = daily_streak(daily, score) + 1;
    if (score->streak > score->best_streak) score->best_streak = score->streak;
    score->last_solved = daily->edition;
    score->points += score->tries_left;
    daily_score_store(host->db, score);
    daily->solvers++;
    daily_puzzle_store(host->db, daily);
}
