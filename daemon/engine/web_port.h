/* Joins the web server to the host thread. Each function does nothing on a daemon without web.listen. */
#pragma once

#include "daemon/engine/host_thread.h"

/* Before the host thread starts. */
bool web_port_open(struct host_thread *thread, struct problem *problem);
/* After it has been joined. */
void web_port_close(struct host_thread *thread);

/* For the database's watcher, whose context is the thread. */
void web_port_note_change(void *context, struct db_change change);
/* The steady time from which the page needs a transaction, or NEVER. */
int64_t web_port_due(const struct host_thread *thread);

/* Inside a transaction: for a MAIL_WEB; before the timers fire; and last of all. */
void web_port_take(struct host_thread *thread, const struct thread_message *mail);
void web_port_charge_outages(struct host_thread *thread);
void web_port_update(struct host_thread *thread);

/* After the commit, for each MAIL_WEB. */
void web_port_answer(struct host_thread *thread, const struct thread_message *mail);
/* After every transaction, and before those. */
void web_port_end_transaction(struct host_thread *thread, bool is_stored);
