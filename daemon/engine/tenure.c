/* Taking up a network, and letting it go. */
#include "daemon/engine/desk.h"

static bool is_wanted(const struct post *post)
{
    return !post->is_held && !post->has_given_up;
}

bool tenure_is_due(const struct desk *desk)
{
    for (size_t i = 0; i < desk->post_count; i++)
        if (is_wanted(&desk->posts[i])) return !desk->is_draining;
    return false;
}

static bool take_up(struct desk *desk, size_t index)
{
    struct db *db = desk->host.db;
    struct post *post = &desk->posts[index];
    db_begin(db);
    int64_t reading = clock_reading(db, post->network->name);
    int64_t date = clock_reading(db, SIMULATED_CLOCK);
    if (desk->plan->is_simulated && !date) clock_store(db, SIMULATED_CLOCK, date = wall_time());
    lanes_survey(&post->lanes, db, true);
    if (!desk->workers) jobs_release(db);
    if (!db_commit(db)) {
        lanes_clear(&post->lanes);
        return false;
    }
    desk->progress.clocks[index] = (struct network_clock){.reading = reading, .first_due = INT64_MIN};
    desk->progress.simulated_date = date;
    desk->progress.first_wall_due = INT64_MIN;
    desk->progress.jobs_may_wait = true;
    post->is_held = true;
    post->tenure++;
    desk_tell(desk, NOTE_OPEN, index, NULL);
    return true;
}

bool tenure_take_up(struct desk *desk)
{
    for (size_t i = 0; i < desk->post_count; i++)
        if (is_wanted(&desk->posts[i]) && !take_up(desk, i)) return false;
    return true;
}

void tenure_end(struct desk *desk, size_t index)
{
    struct post *post = &desk->posts[index];
    post->is_held = false;
    desk->progress.clocks[index].is_running = false;
    lanes_clear(&post->lanes);
    desk_tell(desk, NOTE_CLOSE, index, NULL);
}
