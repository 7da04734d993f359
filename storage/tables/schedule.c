#include "storage/tables/schedule.h"

#include "storage/driver.h"
#include "storage/tables/cluster.h"

int64_t clock_reading(struct db *db, const char *clock)
{
    return only_cell(QUERY(db, "SELECT reading FROM clock WHERE name = $1", as_text(clock))).integer;
}

void clock_store(struct db *db, const char *clock, int64_t reading)
{
    QUERY(db,
          "INSERT INTO clock (name, reading) VALUES ($1, $2) "
          "ON CONFLICT (name) DO UPDATE SET reading = excluded.reading",
          as_text(clock), as_integer(reading));
}

void timer_set(struct db *db, const struct timer *timer)
{
    QUERY(db,
          "INSERT INTO timer (kind, subject, clock, due) VALUES ($1, $2, $3, $4) "
          "ON CONFLICT (kind, subject) DO UPDATE SET clock = excluded.clock, due = excluded.due",
          as_text(timer->kind), as_integer(timer->subject), as_text(timer->clock), as_integer(timer->due));
    if (db->watcher.timer_set) db->watcher.timer_set(db->watcher.context, timer);
}

void timer_cancel(struct db *db, const char *kind, int64_t subject)
{
    QUERY(db, "DELETE FROM timer WHERE kind = $1 AND subject = $2", as_text(kind), as_integer(subject));
}

bool timer_exists(struct db *db, const char *kind, int64_t subject)
{
    return QUERY(db, "SELECT 1 FROM timer WHERE kind = $1 AND subject = $2", as_text(kind),
                 as_integer(subject))
        .count;
}

int64_t timer_due_at(struct db *db, const char *kind, int64_t subject)
{
    return only_cell(QUERY(db, "SELECT due FROM timer WHERE kind = $1 AND subject = $2", as_text(kind),
                           as_integer(subject)))
        .integer;
}

bool timer_claim(struct db *db, const char *clock, int64_t now, struct timer *timer)
{
    struct rows rows = QUERY(db,
                             "SELECT kind, subject, due FROM timer WHERE clock = $1 AND due <= $2 "
                             "ORDER BY due, kind, subject LIMIT 1" SKIP_LOCKED,
                             as_text(clock), as_integer(now));
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *timer =
        (struct timer){row_text(row, "kind"), row_integer(row, "subject"), clock, row_integer(row, "due")};
    return true;
}

int64_t timer_next_due(struct db *db, const char *clock, int64_t now)
{
    struct rows rows = QUERY(db, "SELECT due FROM timer WHERE clock = $1 AND due > $2 ORDER BY due LIMIT 1",
                             as_text(clock), as_integer(now));
    return rows.count ? only_cell(rows).integer : INT64_MAX;
}

enum job_class job_class_of(const struct job *job)
{
    enum { LONGEST_QUICK = 50, LONGEST_MEDIUM = 500 };
    return job->cost <= LONGEST_QUICK ? JOB_QUICK : job->cost <= LONGEST_MEDIUM ? JOB_MEDIUM : JOB_LONG;
}

/* Fair queueing: a job ranks its own cost behind its owner's last waiting job, or behind the front of the
 * queue if they have none. So however many jobs one owner has, another's first waits for about one of them.
 */
static int64_t rank_of(struct db *db, const struct job *job)
{
    struct rows rows =
        QUERY(db,
              "SELECT coalesce((SELECT max(rank) FROM job WHERE claimant = 0 AND class = $1 AND "
              "owner = $2), (SELECT min(rank) FROM job WHERE claimant = 0 AND class = $1))",
              as_integer(job_class_of(job)), as_text(job->owner));
    return only_cell(rows).integer + job->cost;
}

void job_add(struct db *db, const struct job *job)
{
    int64_t rank = rank_of(db, job);
    QUERY(db,
          "INSERT INTO job (kind, subject, detail, owner, cost, class, rank, claimant) "
          "VALUES ($1, $2, $3, $4, $5, $6, $7, 0)",
          as_text(job->kind), as_integer(job->subject), as_bytes(job->detail), as_text(job->owner),
          as_integer(job->cost), as_integer(job_class_of(job)), as_integer(rank));
    if (db->watcher.job_added) db->watcher.job_added(db->watcher.context);
}

bool job_claim_in_class(struct db *db, enum job_class class, struct job *job)
{
    struct rows rows = QUERY(db,
                             "SELECT number, kind, subject, detail, owner, cost FROM job "
                             "WHERE claimant = 0 AND class = $1 ORDER BY rank, number LIMIT 1" SKIP_LOCKED,
                             as_integer(class));
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *job = (struct job){.number = row_integer(row, "number"),
                        .kind = row_text(row, "kind"),
                        .subject = row_integer(row, "subject"),
                        .detail = row_bytes(row, "detail"),
                        .owner = row_text(row, "owner"),
                        .cost = row_integer(row, "cost")};
    QUERY(db, "UPDATE job SET claimant = $2 WHERE number = $1", as_integer(job->number),
          as_integer(db->claimant));
    return true;
}

bool job_claim(struct db *db, struct job *job)
{
    for (enum job_class class = JOB_QUICK; class < JOB_CLASSES; class ++)
        if (job_claim_in_class(db, class, job)) return true;
    return false;
}

bool job_remove(struct db *db, int64_t number)
{
    return QUERY(db, "DELETE FROM job WHERE number = $1", as_integer(number)).changed == 1;
}

bool job_exists(struct db *db, const char *kind, int64_t subject)
{
    return QUERY(db, "SELECT 1 FROM job WHERE kind = $1 AND subject = $2 LIMIT 1", as_text(kind),
                 as_integer(subject))
        .count;
}

void jobs_release(struct db *db)
{
    struct rows rows = db_query(db, "SELECT DISTINCT claimant FROM job WHERE claimant > 0", NULL, 0);
    for (size_t i = 0; i < rows.count; i++) {
        int64_t claimant = row_integer(row_of(rows, i), "claimant");
        if (!cluster_has_claimant(db, claimant))
            QUERY(db, "UPDATE job SET claimant = 0 WHERE claimant = $1", as_integer(claimant));
    }
}
