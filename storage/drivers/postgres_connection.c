#include <inttypes.h>
#include <poll.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/moment.h"
#include "common/strings.h"
#include "storage/drivers/postgres.h"
#include "storage/drivers/postgres_options.h"

enum { OLDEST_SERVER = 140000, POOL_PROBE_TIMEOUT = 2 * SECOND };

#define NEEDS_A_SESSION                                                                                      \
    "a connection pool in transaction or statement mode stands in between, and would let two daemons hold "  \
    "the "                                                                                                   \
    "same locks. Connect directly, or set PgBouncer's pool_mode to session"

/* Every query has an index. Without these, a plan prepared while a table was small would go on scanning it,
 * and a join from a busy channel's seats would walk through every game. */
#define SESSION_SETTINGS                                                                                     \
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off; SET bytea_output = hex; "         \
    "SET enable_mergejoin = off; SET enable_hashjoin = off; "                                                \
    "SET extra_float_digits = 3; SELECT set_config('synchronous_commit', 'on', false) "                      \
    "WHERE current_setting('synchronous_commit') = 'off'"

void postgres_disconnect(struct postgres_db *self)
{
    PQfinish(self->connection);
    self->connection = NULL;
    self->is_member = false;
    self->session_mark = 0;
    memset(self->is_prepared, 0, sizeof self->is_prepared);
}

/* libpq quotes the parts of a connection string, and in a mistyped one any of them may be the password. It
 * has a line for each host that it tried, and indents its hints. */
static const char *without_quotations(struct arena *arena, const char *message)
{
    struct buffer text = {.arena = arena};
    bool is_quoted = false, is_hint = false;
    for (const char *at = message; *at; at++) {
        if (*at == '"') {
            is_quoted = !is_quoted;
            if (!is_hint) buffer_add_text(&text, is_quoted ? "\"…" : "\"");
        } else if (*at == '\n' && !is_quoted) {
            is_hint = at[1] == '\t';
            if (at[1] && !is_hint) buffer_add_text(&text, "; ");
        } else if (!is_quoted && !is_hint) {
            buffer_add_char(&text, *at);
        }
    }
    return buffer_text(&text);
}

static void drop_connection(struct postgres_db *self, const char *why)
{
    db_fail(&self->db, DB_UNAVAILABLE, without_quotations(&self->db.arena, why));
    postgres_disconnect(self);
}

static void ignore_notice(void *context, const char *notice)
{
    (void)context, (void)notice;
}

static bool open_connection(struct postgres_db *self)
{
    struct postgres_options options;
    struct problem problem;
    if (!postgres_options_for(&self->db.arena, self->connection_string, &options, &problem)) {
        drop_connection(self, problem.text);
        return false;
    }
    self->connection = PQconnectdbParams(options.keys, options.values, true);
    if (PQstatus(self->connection) != CONNECTION_OK) {
        const char *why = PQerrorMessage(self->connection);
        if (options.verifies_by_default && (strstr(why, "SSL") || strstr(why, "certificate")))
            why = arena_format(&self->db.arena,
                               "%sa server on another machine must have a certificate for its name. Add "
                               "sslrootcert=FILE for your own authority, or write an sslmode",
                               why);
        drop_connection(self, why);
    } else if (PQserverVersion(self->connection) < OLDEST_SERVER) {
        drop_connection(self, "the server must be PostgreSQL 14 or later");
    } else if (!same_text(PQparameterStatus(self->connection, "server_encoding"), "UTF8")) {
        drop_connection(self, "the database must be made with the encoding UTF8");
    } else {
        PQsetNoticeProcessor(self->connection, ignore_notice, NULL);
        PQsetnonblocking(self->connection, true);
    }
    return self->connection != NULL;
}

/* The number that the last statement selects, or 0. It uses no prepared statement, since a pooler
 * may send each query to another server process, which would not have it. */
static int64_t select_number(struct postgres_db *self, const char *sql)
{
    if (self->db.trouble != DB_FINE) return 0;
    PGresult *result = postgres_await(self, PQsendQuery(self->connection, sql));
    int64_t number = PQntuples(result) == 1 ? strtoll(PQgetvalue(result, 0, 0), NULL, 10) : 0;
    PQclear(result);
    return number;
}

static int64_t server_process(struct postgres_db *self)
{
    return select_number(self, "SELECT pg_backend_pid()");
}

/* A pool in transaction mode either gives us another server process from one query to the next, or lends ours
 * to a second client. If that client gets no answer, the pool is full and ours was not lent. */
static bool pool_shares_sessions(struct postgres_db *self, int64_t process)
{
    if (server_process(self) != process) return true;
    struct postgres_db *other = allocate(1, sizeof *other);
    other->connection_string = self->connection_string;
    other->timeout = POOL_PROBE_TIMEOUT;
    bool is_lent = open_connection(other) && server_process(other) == process;
    postgres_disconnect(other);
    arena_free(&other->db.arena);
    free(other);
    return is_lent || server_process(self) != process;
}

/* Other clients' traffic can hide the mode from the probe, so the session also gets a mark, which every
 * transaction checks. */
static void check_pool(struct postgres_db *self)
{
    int64_t process = server_process(self);
    /* A pool makes up the process id that it announces. */
    if (self->db.trouble != DB_FINE || process == PQbackendPID(self->connection)) return;
    if (pool_shares_sessions(self, process)) {
        drop_connection(self, NEEDS_A_SESSION);
        return;
    }
    self->session_mark = 1 + (int64_t)randombytes_random() * INT32_MAX;
    postgres_run(self,
                 arena_format(&self->db.arena, "SET chancellor.session = '%" PRId64 "'", self->session_mark));
}

bool postgres_connect(struct postgres_db *self)
{
    if (open_connection(self)) check_pool(self);
    postgres_run(self, SESSION_SETTINGS);
    return self->db.trouble == DB_FINE;
}

void postgres_begin(struct postgres_db *self, const char *sql)
{
    if (!self->session_mark) {
        postgres_run(self, sql);
        return;
    }
    int64_t mark = select_number(
        self, arena_format(&self->db.arena, "%s; SELECT current_setting('chancellor.session', true)", sql));
    if (self->db.trouble == DB_FINE && mark != self->session_mark) drop_connection(self, NEEDS_A_SESSION);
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
            drop_connection(self, "the server does not answer");
            return false;
        }
        if (unsent < 0 || !PQconsumeInput(self->connection)) {
            drop_connection(self, PQerrorMessage(self->connection));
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
        drop_connection(self,
                        self->connection ? PQerrorMessage(self->connection) : "the connection was lost");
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
