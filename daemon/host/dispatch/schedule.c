#include "daemon/host/dispatch/schedule.h"

#include "common/log.h"
#include "common/strings.h"
#include "daemon/host/community/ladder.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/computer_turns.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/restored.h"
#include "daemon/host/games/reviews.h"
#include "daemon/host/games/vacations.h"
#include "daemon/host/people/erasure.h"
#include "daemon/host/tournaments/appointments.h"
#include "daemon/host/tournaments/holds.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/host/tournaments/round_deadlines.h"
#include "daemon/host/tournaments/series.h"
#include "daemon/host/tournaments/timed.h"
#include "daemon/host/tournaments/timed_start.h"

static const struct timer_kind {
    const char *kind;
    struct host_result (*due)(struct host *host, const struct timer *timer);
} timers[] = {
    {TOURNAMENT_TIMER, host_tournament_timer_due},
    {TIME_UP_TIMER, host_time_up},
    {STANDINGS_TIMER, host_standings_due},
    {LOT_TIMER, host_lot_timer_due},
    {HOLD_TIMER, host_hold_timer_due},
    {START_REMINDER_TIMER, host_start_reminder_due},
    {CHECK_IN_TIMER, host_check_in_half_over},
    {SERIES_TIMER, host_edition_due},
    {ROUND_TIMER, host_round_timer_due},
    {APPOINTMENT_TIMER, host_appointment_due},
    {LADDER_TIMER, host_ladder_week_over},
    {GAME_TIMER, host_deadline_due},
    {VACATION_TIMER, host_vacation_over},
    {RESTORED_TIMER, host_resume_restored},
    {.kind = NULL},
};

static const struct job_kind {
    const char *kind;
    void (*work)(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
    struct host_result (*done)(struct host *host, const struct job *job, struct bytes result);
} jobs[] = {
    {PAIRING_JOB, pairing_work, host_pairing_done}, {THINK_JOB, computer_think, host_computer_moved},
    {HINT_JOB, computer_think, host_hint_found},    {REVIEW_JOB, review_work, host_review_advanced},
    {ERASURE_JOB, NULL, host_continue_erasure},     {.kind = NULL},
};

struct host_result host_timer_due(struct host *host, const struct timer *timer)
{
    for (const struct timer_kind *it = timers; it->kind; it++)
        if (same_text(timer->kind, it->kind)) return it->due(host, timer);
    log_warning("a timer of the unknown kind '%s' is dropped", timer->kind);
    return NOT_REFUSED;
}

static const struct job_kind *kind_of(const struct job *job)
{
    for (const struct job_kind *it = jobs; it->kind; it++)
        if (same_text(job->kind, it->kind)) return it;
    log_warning("a job of the unknown kind '%s' is dropped", job->kind);
    return NULL;
}

void host_job_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    const struct job_kind *kind = kind_of(job);
    if (kind && kind->work) kind->work(job, result, abandoned);
}

struct host_result host_job_done(struct host *host, const struct job *job, struct bytes result)
{
    const struct job_kind *kind = kind_of(job);
    return kind ? kind->done(host, job, result) : NOT_REFUSED;
}
