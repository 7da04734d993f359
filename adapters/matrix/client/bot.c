#include "adapters/matrix/client/bot.h"

#include <stdlib.h>

enum result result_of(const struct api_reply *reply)
{
    if (reply->ok) return RESULT_DONE;
    /* A proxy's or a certificate's fault says nothing about what was asked. */
    bool is_final = reply->code || reply->status == 413 || reply->failure == HTTP_TOO_LARGE;
    return is_final && !reply->is_transient ? RESULT_REFUSED : RESULT_TRY_LATER;
}

void *task_begin(struct bot *bot, size_t size)
{
    struct task *task = allocate(1, size);
    task->bot = bot;
    LIST_INSERT_HEAD(&bot->tasks, task, link);
    return task;
}

struct json_object *task_keep(struct task *task, struct json_object *value)
{
    if (!task->kept) task->kept = json_object_new_array();
    json_object_array_add(task->kept, value);
    return value;
}

void task_end(struct task *task)
{
    LIST_REMOVE(task, link);
    json_object_put(task->kept);
    arena_free(&task->arena);
    free(task);
}

void tasks_end_all(struct bot *bot)
{
    for (struct task *task = LIST_FIRST(&bot->tasks), *next; task; task = next) {
        next = LIST_NEXT(task, link);
        task_end(task);
    }
}
