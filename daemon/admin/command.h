/* `chancellor admin`, as the daemon answers it: a front end on the host's use cases, for the operator. What
 * the operator reads is English, like the log. What players are told comes from the catalogue. */
#pragma once

#include "common/json.h"
#include "daemon/host/host.h"
#include "storage/tables/reports.h"

enum { MOST_ADMIN_WORDS = 4, USUAL_ADMIN_ROWS = 50, MOST_ADMIN_ROWS = 10000, LONGEST_ADMIN_TEXT = 1000 };

struct admin_request {
    struct host *host;
    void *engine; /* for the engine's own commands */

    const char *words[MOST_ADMIN_WORDS]; /* after the command's name; NULL past the last */
    const char *reason;                  /* optional, and shown to players */
    bool takes_all, is_confirmed;
    int64_t most_rows;

    struct json_object *answer; /* an object, for the handler to fill */
    const char *subject;        /* the id that the request is about, once it has been found */
    bool has_changed;
};

struct admin_command {
    const char *name, *usage, *about;
    size_t least_words, most_words;
    /* It changes nothing unless it ends with admin_done(). */
    void (*run)(struct admin_request *request);
};

/* Each group ends with a NULL name. */
extern const struct admin_command admin_views[], admin_changes[];

/* Whether that request is for one of the views that need nothing of the host but its database, and write
 * nothing. Any thread may answer those, through its own connection. */
bool admin_only_lists(const char *text);

/* The views that the host thread only logs. Once it has, any thread may answer them from this group. */
extern const struct admin_command admin_readings[];
bool admin_has_reading(const char *text);

struct admin_outcome {
    const char *answer; /* JSON, in the host's arena. It has "error" if the request was refused */
    const char *change; /* for the log once it is committed, or NULL */
};

/* One part of a transaction. `groups` ends with NULL, and `text` is the JSON that the client sent. */
struct admin_outcome admin_answer(struct host *host, const struct admin_command *const *groups, void *engine,
                                  const char *text);

/* Returns false. */
bool admin_refuse(struct admin_request *request, const char *format, ...) PRINTF_LIKE(2, 3);
/* Says what has been changed, and has it logged. */
void admin_done(struct admin_request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* These read the first word, and refuse the request if it will not do. An id may lack its network's name. */
bool admin_read_number(struct admin_request *request, int64_t *number);
/* Sets the subject, and returns which of those kinds it is, or 0. */
unsigned admin_read_id(struct admin_request *request, unsigned kinds);

typedef struct json_object *admin_report(struct db *db, struct report_filter filter);
/* Answers with a list under that key, narrowed to the id in the first word if there is one. Returns it, or
 * NULL after refusing. */
struct json_object *admin_list(struct admin_request *request, const char *key, admin_report *report);
/* Adds the members of the first row to the answer, and releases the rows. False if there is none. */
bool admin_show_row(struct admin_request *request, struct json_object *rows);
