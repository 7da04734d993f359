#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "common/moment.h"
#include "common/strings.h"
#include "storage/drivers/postgres.h"

enum { OLDEST_SERVER = 140000 };

/* Every query has its index, and a plan made while a table was small must not outlive that. */
#define SESSION_SETTINGS                                                                                     \
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off; SET bytea_output = hex; "         \
    "SET extra_float_digits = 3; SELECT set_config('synchronous_commit', 'on', false) "                      \
    "WHERE current_setting('synchronous_commit') = 'off'"

void postgres_disconnect(struct postgres_db *self)
{
    PQfinish(self->connection);
    self->connection = NULL;
    self->is_member = false;
    memset(self->is_prepared, 0, sizeof self->is_prepared);
}

/* libpq quotes the parts of a connection string, and in a mistyped one any of them may be the password. */
static void lose(struct postgres_db *self, const char *why)
{
    struct buffer text = {.arena = &self->db.arena};
    bool is_quoted = false;
    for (const char *at = why; *at && *at != '\n'; at++) {
        if (*at == '"') buffer_add_text(&text, (is_quoted = !is_quoted) ? "\"…" : "\"");
        if (*at != '"' && !is_quoted) buffer_add_char(&text, *at);
    }
    db_fail(&self->db, DB_UNAVAILABLE, buffer_text(&text));
    postgres_disconnect(self);
}

static void ignore_notice(void *context, const char *notice)
{
    (void)context, (void)notice;
}

static bool is_readable(const char *connection_string)
{
    PQconninfoOption *options = PQconninfoParse(connection_string, NULL);
    PQconninfoFree(options);
    return options != NULL;
}

bool postgres_connect(struct postgres_db *self)
{
    if (!is_readable(self->connection_string)) {
        lose(self,
             "it is not a connection string, such as 'host=HOST dbname=NAME user=NAME password=WORD' or "
             "'postgresql://USER:WORD@HOST/NAME'");
        return false;
    }
    /* The string overrides what comes before it. */
    const char *const keys[] = {"connect_timeout", "application_name", "dbname", "client_encoding", NULL};
    const char *const values[] = {"5", "chancellor", self->connection_string, "UTF8", NULL};
    self->connection = PQconnectdbParams(keys, values, true);
    if (PQstatus(self->connection) != CONNECTION_OK) {
        lose(self, PQerrorMessage(self->connection));
    } else if (PQserverVersion(self->connection) < OLDEST_SERVER) {
        lose(self, "the server must be PostgreSQL 14 or later");
    } else if (!same_text(PQparameterStatus(self->connection, "server_encoding"), "UTF8")) {
        lose(self, "the database must be made with the encoding UTF8");
    } else {
        PQsetNoticeProcessor(self->connection, ignore_notice, NULL);
        PQsetnonblocking(self->connection, true);
        postgres_run(self, SESSION_SETTINGS);
    }
    return self->db.trouble == DB_FINE;
}

/* False once the connection has been lost. */
static bool await_result(struct postgres_db *self)
{
    int64_t deadline = steady_time() + self->timeout;
    for (int unsent; (unsent = PQflush(self->connection)) != 0 || PQisBusy(self->connection);) {
        struct pollfd socket = {.fd = PQsocket(self->connection),
                                .events = unsent ? POLLIN | POLLOUT : POLLIN};
        int64_t left = deadline - steady_time();
        if (unsent >= 0 && poll(&socket, 1, !self->timeout ? -1 : left > 0 ? (int)left : 0) == 0) {
            lose(self, "the server does not answer");
            return false;
        }
        if (unsent < 0 || !PQconsumeInput(self->connection)) {
            lose(self, PQerrorMessage(self->connection));
            return false;
        }
    }
    return true;
}

static enum db_trouble trouble_of(const char *state)
{
    static const char *const refusals[] = {"0A", "21", "22", "23", "54"};
    if (!state) return DB_UNAVAILABLE;
    if (after_prefix(state, "40")) return DB_CONFLICT;
    if (same_text(state, "XX001") || same_text(state, "XX002")) return DB_DAMAGED;
    /* A privilege that is missing is no fault of the work. */
    if (after_prefix(state, "42")) return same_text(state, "42501") ? DB_UNAVAILABLE : DB_REFUSED;
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        if (after_prefix(state, refusals[i])) return DB_REFUSED;
    return DB_UNAVAILABLE;
}

static void notice_failure(struct postgres_db *self, const PGresult *result)
{
    if (PQresultStatus(result) != PGRES_FATAL_ERROR) return;
    /* Not its detail, which would repeat the row. */
    const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    db_fail(&self->db, trouble_of(PQresultErrorField(result, PG_DIAG_SQLSTATE)),
            cause ? cause : "the connection was lost");
}

PGresult *postgres_await(struct postgres_db *self, int was_sent)
{
    if (!was_sent)
        lose(self, self->connection ? PQerrorMessage(self->connection) : "the connection was lost");
    PGresult *last = NULL;
    for (PGresult *result;
         self->connection && await_result(self) && (result = PQgetResult(self->connection));) {
        notice_failure(self, result);
        PQclear(last);
        last = result;
    }
    if (self->db.trouble == DB_FINE) return last;
    PQclear(last);
    return NULL;
}

void postgres_run(struct postgres_db *self, const char *sql)
{
    if (self->db.trouble == DB_FINE) PQclear(postgres_await(self, PQsendQuery(self->connection, sql)));
}
