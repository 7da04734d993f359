/* Answers the `admin` commands that only list, on libuv's pool and through a connection of their own. On a
 * large host they read for tenths of a second, which the host thread cannot spare. */
#pragma once

#include "daemon/engine/admin_socket.h"

/* On the event loop. Takes the MAIL_ADMIN. */
void admin_reader_start(struct admin_socket *socket, struct thread_message *mail);
