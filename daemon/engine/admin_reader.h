/* Answers the `admin` commands that only read, on libuv's pool and through a connection of their own. On a
 * large host they read for tenths of a second, which the host thread cannot spare. */
#pragma once

#include "daemon/engine/admin_socket.h"

/* On the event loop. Takes the MAIL_ADMIN. */
void admin_reader_start(struct admin_socket *socket, struct thread_message *mail);
/* On the event loop. Takes a MAIL_ADMIN that is back from the host thread, and sends its answer, after
 * reading it if the host thread has only logged the request. */
void admin_reader_finish(struct admin_socket *socket, struct thread_message *mail);
