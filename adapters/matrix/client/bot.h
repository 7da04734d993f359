/* What the parts of the adapter share during one sign-in. When the server withdraws the token, all of it is
 * thrown away and built again from the store, so no part needs to recover by itself. */
#pragma once

#include <sys/queue.h>

#include "adapters/http/health.h"
#include "adapters/matrix/client/api.h"
#include "adapters/matrix/client/options.h"
#include "adapters/matrix/client/store.h"
#include "common/table.h"

/* The first member of any work that waits for a callback, so that it can be freed if none ever comes. */
struct task {
    LIST_ENTRY(task) link;
    struct bot *bot;
    struct arena arena;
    struct json_object *kept;
};

struct bot {
    uv_loop_t *loop;
    struct port *port; /* NULL under `chancellor doctor` */
    const struct matrix_options *options;
    const struct state_keys *keys;
    struct store *store;
    struct api *api;
    struct arena arena;
    LIST_HEAD(, task) tasks;

    const char *user, *device; /* NULL until signed in */
    int64_t largest_upload;    /* 0 if the server has not said */
    bool is_current;           /* the rooms are as the server last showed them, so it is safe to send */
    struct health posting;     /* a server that syncs but stores no events takes no moves either */

    struct table rooms;
    struct crypto *crypto; /* NULL if encrypted rooms cannot be served */
    struct incoming_queue *incoming_queue;
    struct send_queue *send_queue;
    struct table membership_requests;
    struct sync *sync;
};

/* How a step that involves the server ended. */
enum result { RESULT_DONE, RESULT_TRY_LATER, RESULT_REFUSED };
/* `why` is NULL when it is done, and lasts only for the call. */
typedef void result_callback(void *context, enum result result, const char *why);

enum result result_of(const struct api_reply *reply);

/* Zeroed. `size` is that of a struct which begins with a task. */
NEVER_NULL void *task_begin(struct bot *bot, size_t size);
/* Takes a reference, which lasts as long as the task, and returns it. */
struct json_object *task_keep(struct task *task, struct json_object *value);
void task_end(struct task *task);
void tasks_end_all(struct bot *bot);
