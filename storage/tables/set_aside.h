/* Work that crashed the daemon twice, kept so that it can be looked at and tried again. */
#pragma once

#include "common/buffer.h"
#include "storage/db.h"

/* Stored in `work`. */
#define SET_ASIDE_MESSAGE "message"
#define SET_ASIDE_TIMER "timer"
#define SET_ASIDE_JOB "job"
#define SET_ASIDE_REPLY "reply"

/* A reply that is set aside stays in the outbox, under this network, which no daemon serves. */
#define SET_ASIDE_NETWORK "set aside"

struct set_aside {
    int64_t number;
    const char *work;
    const char *name;    /* a message's id, a timer's or job's kind, or a reply's channel */
    int64_t subject;     /* a timer's or job's subject, or a reply's number */
    const char *network; /* a message's or reply's network, or a timer's clock */
    int64_t amount;      /* when a timer was due, or what a job costs */
    const char *person;  /* a message's sender or a job's owner */
    struct bytes detail; /* a job's detail, or the packed message */
    const char *version; /* of the program that crashed */
    int64_t date;
};

struct set_aside_list {
    struct set_aside *items;
    size_t count;
};

void set_aside_add(struct db *db, const struct set_aside *item);
/* The oldest first. */
struct set_aside_list set_aside_all(struct db *db);
bool set_aside_find(struct db *db, int64_t number, struct set_aside *item);
void set_aside_remove(struct db *db, int64_t number);

/* These two remove only messages, which hold people's words. */
void set_aside_prune(struct db *db, int64_t before);
void set_aside_forget(struct db *db, const char *person);

/* Whether a reply about that revision of a game has been set aside. */
bool set_aside_has_reply(struct db *db, int64_t game, int64_t revision);
/* Whether a message of that person's has been set aside since that date. */
bool set_aside_has_message(struct db *db, const char *person, int64_t since);
