/* Clocks, timers and jobs: what is to happen later, kept so that a restart forgets none of it. */
#pragma once

#include "common/buffer.h"
#include "storage/db.h"

/* The clock of dates and times of day. Every other clock is named after a network. */
#define WALL_CLOCK "wall"

/* 0 for a clock that has never run. */
int64_t clock_reading(struct db *db, const char *clock);
void clock_store(struct db *db, const char *clock, int64_t reading);

/* There is at most one timer of a kind for a subject. */
struct timer {
    const char *kind;
    int64_t subject;
    const char *clock;
    int64_t due;
};

void timer_set(struct db *db, const struct timer *timer);
void timer_cancel(struct db *db, const char *kind, int64_t subject);
bool timer_exists(struct db *db, const char *kind, int64_t subject);
/* 0 if it is not set. */
int64_t timer_due_at(struct db *db, const char *kind, int64_t subject);
/* The first that is due on this clock and that no other daemon is ringing; false if there is none. */
bool timer_claim(struct db *db, const char *clock, int64_t now, struct timer *timer);
/* When the first that is not yet due will be, or INT64_MAX. */
int64_t timer_next_due(struct db *db, const char *clock, int64_t now);

struct job {
    int64_t number;
    const char *kind;
    int64_t subject;
    struct bytes detail;
    const char *owner; /* optional: whom it is for, usually a person. Owners take turns */
    int64_t cost;      /* roughly how many milliseconds it takes */
};

/* Each class has its own queue and its own workers, so short jobs never wait behind long ones. Stored. */
enum job_class { JOB_QUICK = 0, JOB_MEDIUM = 1, JOB_LONG = 2, JOB_CLASSES };

enum job_class job_class_of(const struct job *job);

void job_add(struct db *db, const struct job *job);
bool job_claim_in_class(struct db *db, enum job_class class, struct job *job);
/* From the quickest class that has one. */
bool job_claim(struct db *db, struct job *job);
/* False if it has gone already. */
bool job_remove(struct db *db, int64_t number);
/* Whether one of this kind and subject is waiting or running. */
bool job_exists(struct db *db, const char *kind, int64_t subject);
/* Frees those that were claimed by a daemon that has gone. */
void jobs_release(struct db *db);
