#include "daemon/engine/admin_reader.h"

#include <stdlib.h>

#include "daemon/admin/command.h"

struct reading {
    uv_work_t work; /* first, so that each points to the other */
    struct admin_socket *socket;
    struct thread_message *mail;
};

static bool answer_from(struct db *db, struct thread_message *mail, struct problem *problem)
{
    struct host host = {.db = db, .date = mail->wall};
    db_begin_reading(db);
    struct admin_outcome outcome =
        admin_answer(&host, (const struct admin_command *const[]){admin_readings, admin_views, NULL}, NULL,
                     mail->admin.request);
    mail->admin.answer = arena_string(&mail->answer_arena, outcome.answer);
    return db_commit(db) || problem_set(problem, "cannot read the database: %s", db_trouble_text(db));
}

static void read_answer(uv_work_t *work)
{
    struct reading *reading = (struct reading *)work;
    struct thread_message *mail = reading->mail;
    struct problem problem;
    struct db *db = installation_open_db(reading->socket->installation, DB_READER, &problem);
    if (!db || !answer_from(db, mail, &problem)) {
        struct json_object *answer = json_object_new_object();
        json_set_text(answer, "error", problem.text);
        mail->admin.answer = arena_string(&mail->answer_arena, json_write(answer));
        json_object_put(answer);
    }
    db_close(db);
}

static void on_answer(uv_work_t *work, int status)
{
    struct reading *reading = (struct reading *)work;
    if (status == 0 && reading->socket->is_open) admin_socket_answer(reading->mail);
    thread_message_free(reading->mail);
    free(reading);
}

void admin_reader_start(struct admin_socket *socket, struct thread_message *mail)
{
    struct reading *reading = allocate(1, sizeof *reading);
    *reading = (struct reading){.socket = socket, .mail = mail};
    uv_queue_work(socket->listener.loop, &reading->work, read_answer, on_answer);
}

void admin_reader_finish(struct admin_socket *socket, struct thread_message *mail)
{
    if (mail->admin.change && admin_has_reading(mail->admin.request)) {
        admin_reader_start(socket, mail);
        return;
    }
    admin_socket_answer(mail);
    thread_message_free(mail);
}
