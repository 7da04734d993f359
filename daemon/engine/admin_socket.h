/* The Unix socket of `chancellor admin`. A client writes one JSON request, shuts its side down, and reads one
 * JSON answer. Sockets are in a folder that only the daemon's user can enter, and are numbered, since daemons
 * on one PostgreSQL database may share a data folder. */
#pragma once

#include <sys/queue.h>

#include "daemon/engine/installation.h"
#include "daemon/engine/mailbox.h"

struct admin_socket {
    const struct installation *installation;
    struct mailbox *host_mailbox;
    uv_pipe_t listener;
    bool is_open;
    char *path;
    int lock; /* on this socket's number */
    LIST_HEAD(, admin_connection) connections;
};

/* On the event loop, like the next two. */
bool admin_socket_open(struct admin_socket *self, uv_loop_t *loop, const struct installation *installation,
                       struct mailbox *host_mailbox, struct problem *problem);
/* Takes a MAIL_ADMIN that has its answer. */
void admin_socket_answer(struct thread_message *mail);
/* Hangs up on every client. It does nothing to `{0}`. */
void admin_socket_close(struct admin_socket *self);

/* For the client: a connection to any daemon of that data folder, or -1. */
int admin_socket_connect(const char *data_folder, struct problem *problem);
