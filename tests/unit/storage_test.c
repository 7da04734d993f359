/* On SQLite, or on the empty PostgreSQL database that TEST_POSTGRES names, as postgres.test.mjs does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "common/strings.h"
#include "storage/copy.h"
#include "storage/driver.h"
#include "storage/erasure.h"
#include "storage/query.h"
#include "storage/tables/cluster.h"
#include "storage/tables/inbox.h"
#include "storage/tables/network_state.h"
#include "storage/tables/outbox.h"
#include "storage/tables/schedule.h"
#include "tests/support/unit.h"

static struct db *open_sqlite(void)
{
    struct problem problem;
    /* With no name, it is a temporary file. */
    struct db *db = db_open_sqlite("", DB_OWNER, &problem);
    if (!db) fail_msg("%s", problem.text);
    return db;
}

static struct db *open_db(void)
{
    const char *postgres = getenv("TEST_POSTGRES");
    if (!postgres) return open_sqlite();
    struct problem problem;
    struct db *db = db_open_postgres(postgres, DB_OWNER, &problem);
    if (!db || !cluster_join(db)) fail_msg("%s", db ? db_trouble_text(db) : problem.text);
    return db;
}

static int begin(void **state)
{
    db_begin(*state = open_db());
    return 0;
}

/* Nothing is committed, so each test finds the database empty. */
static int undo(void **state)
{
    bool is_fine = db_trouble(*state) == DB_FINE;
    if (!is_fine) print_error("%s\n", db_trouble_text(*state));
    db_close(*state);
    return is_fine ? 0 : -1;
}

static void statements_still_run_once_every_slot_is_taken(void **state)
{
    static char statements[STATEMENT_SLOTS + 2][sizeof "SELECT $1 + 10000"];
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        snprintf(statements[i], sizeof statements[i], "SELECT $1 + %zu", i);
    for (int64_t pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < COUNT_OF(statements); i++)
            assert_int_equal(only_cell(QUERY(*state, statements[i], as_integer(pass))).integer,
                             pass + (int64_t)i);
}

static void values_come_back_as_they_went(void **state)
{
    struct bytes bytes = {(const uint8_t *)"\0\xFF\\x'", 5};
    const struct cell *row =
        QUERY(*state, "SELECT $1, $2, $3, $4, $5, $6 = 1, NULL", as_integer(INT64_MIN), as_real(0.1 + 0.2),
              as_text("♞ 'or' $1"), as_bytes(bytes), as_bytes((struct bytes){0}), as_integer(1))
            .cells;
    assert_non_null(row);
    assert_true(row[0].integer == INT64_MIN);
    assert_true(row[1].real == 0.1 + 0.2);
    assert_string_equal(row[2].text, "♞ 'or' $1");
    assert_int_equal(row[3].bytes.length, bytes.length);
    assert_memory_equal(row[3].bytes.data, bytes.data, bytes.length);
    assert_int_equal(row[4].type, CELL_BYTES);
    assert_int_equal(row[4].bytes.length, 0);
    assert_int_equal(row[5].integer, 1);
    assert_int_equal(row[6].type, CELL_NULL);
}

static void the_inbox_admits_once_until_pruned(void **state)
{
    struct db *db = *state;
    assert_true(inbox_admit(db, "a", 10));
    assert_false(inbox_admit(db, "a", 99));
    assert_true(inbox_admit(db, "b", 11));
    assert_true(inbox_admit(db, "c", 50));
    assert_int_equal(inbox_prune(db, 50, 1), 1);
    assert_int_equal(inbox_prune(db, 50, 9), 1);
    assert_true(inbox_admit(db, "a", 99));
    assert_false(inbox_admit(db, "c", 99));
}

static void a_refused_part_is_undone_alone(void **state)
{
    struct db *db = *state;
    inbox_admit(db, "before", 0);
    db_begin_part(db);
    inbox_admit(db, "within", 0);
    outbox_add(db, &(struct reply){.network = "n"});
    assert_int_equal(db_trouble(db), DB_REFUSED);
    assert_false(db_end_part(db));
    assert_false(inbox_admit(db, "before", 0));
    assert_true(inbox_admit(db, "within", 0));
}

static void queue(struct db *db, const char *lane, const char *text)
{
    outbox_add(db, &(struct reply){.network = "n", .lane = lane, .key = "k", .channel = "c", .text = text});
}

static void lanes_keep_their_order_and_numbers_are_not_reused(void **state)
{
    struct db *db = *state;
    queue(db, "z", "first");
    queue(db, "a", "aside");
    queue(db, "z", "second");
    struct waiting_lanes lanes = outbox_lanes(db, "n");
    assert_int_equal(lanes.count, 2);
    assert_string_equal(lanes.names[0], "z");
    struct replies front = outbox_front(db, "n", "z", 5);
    assert_int_equal(front.count, 2);
    assert_string_equal(front.items[0].text, "first");
    assert_int_equal(front.items[1].number, lanes.last_number);

    assert_true(outbox_remove(db, lanes.last_number));
    assert_false(outbox_remove(db, lanes.last_number));
    queue(db, "z", "third");
    assert_true(outbox_lanes(db, "n").last_number > lanes.last_number);
}

static void state_is_found_by_prefix_in_byte_order(void **state)
{
    const char *const keys[] = {"r%/a", "r%/é", "r%/B", "r%0", "rx/a"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        network_state_put(*state, "n", keys[i], bytes_of_text(keys[i]));
    network_state_put(*state, "other", "r%/a", bytes_of_text(""));
    struct stored_values found = network_state_find(*state, "n", "r%/");
    assert_int_equal(found.count, 3);
    assert_string_equal(found.items[0].key, "r%/B");
    assert_string_equal(found.items[2].key, "r%/é");
}

static void timers_fall_due_in_order_on_their_own_clock(void **state)
{
    struct db *db = *state;
    timer_set(db, &(struct timer){"flag", 1, "n", 10});
    timer_set(db, &(struct timer){"flag", 2, "n", 20});
    timer_set(db, &(struct timer){"flag", 3, "other", 5});
    timer_set(db, &(struct timer){"flag", 1, "n", 30});
    struct timer timer;
    assert_false(timer_claim(db, "n", 19, &timer));
    assert_int_equal(timer_next_due(db, "n", 19), 20);
    assert_true(timer_claim(db, "n", 99, &timer));
    assert_int_equal(timer.subject, 2);
    assert_true(timer_next_due(db, "n", 30) == INT64_MAX);
}

static void only_abandoned_jobs_are_released(void **state)
{
    struct db *db = *state;
    job_add(db, &(struct job){.kind = "late", .subject = 1, .cost = 900});
    job_add(db, &(struct job){.kind = "early", .subject = 2, .cost = 1});
    struct job job;
    assert_true(job_claim(db, &job));
    assert_string_equal(job.kind, "early");
    QUERY(db, "UPDATE job SET claimant = $1 WHERE kind = 'late'", as_integer(7));
    assert_false(job_claim(db, &job));
    jobs_release(db);
    assert_true(job_claim(db, &job));
    assert_string_equal(job.kind, "late");
    assert_false(job_claim(db, &job));
}

static void jobs_queue_by_cost_and_their_owners_take_turns(void **state)
{
    struct db *db = *state;
    static const struct job jobs[] = {
        {.kind = "a1", .owner = "ada", .cost = 2000},    {.kind = "a2", .owner = "ada", .cost = 2000},
        {.kind = "a3", .owner = "ada", .cost = 2000},    {.kind = "a4", .owner = "ada", .cost = 2000},
        {.kind = "b1", .owner = "bo", .cost = 2000},     {.kind = "b2", .owner = "bo", .cost = 2000},
        {.kind = "medium", .owner = "ada", .cost = 150}, {.kind = "quick", .owner = "ada", .cost = 4},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        job_add(db, &jobs[i]);
    struct buffer order = {.arena = db_arena(db)};
    for (struct job job; job_claim(db, &job);)
        buffer_format(&order, "%s ", job.kind);
    assert_string_equal(buffer_text(&order), "quick medium a1 a2 b1 a3 b2 a4 ");
}

static void a_name_has_one_holder_and_a_timer_one_claimant(void **state)
{
    struct db *first = *state;
    struct db *second = open_db();
    assert_true(cluster_try_lock(first, "n"));
    assert_false(cluster_try_lock(second, "n"));
    cluster_unlock(first, "n");
    assert_true(cluster_try_lock(second, "n"));

    timer_set(first, &(struct timer){"flag", 1, "n", 10});
    timer_set(first, &(struct timer){"flag", 2, "n", 20});
    assert_true(db_commit(first));
    struct timer mine, theirs;
    db_begin(first);
    db_begin(second);
    assert_true(timer_claim(first, "n", 99, &mine));
    assert_true(timer_claim(second, "n", 99, &theirs));
    assert_int_equal(mine.subject + theirs.subject, 3);
    db_close(second);
    timer_cancel(first, "flag", 1);
    timer_cancel(first, "flag", 2);
    assert_true(db_commit(first));
}

/* Each reads what the other writes, which no row lock would notice. */
static void of_two_conflicting_writers_one_must_retry(void **state)
{
    struct db *first = *state;
    struct db *second = open_db();
    db_begin(second);
    int64_t a = clock_reading(first, "a"), b = clock_reading(second, "b");
    clock_store(first, "b", a + 1);
    clock_store(second, "a", b + 1);
    assert_true(db_commit(first));
    assert_false(db_commit(second));
    assert_int_equal(db_trouble(second), DB_CONFLICT);
    db_begin(second);
    assert_int_equal(clock_reading(second, "b"), 1);
    db_query(second, "DELETE FROM clock", NULL, 0);
    assert_true(db_commit(second));
    db_close(second);
}

static void a_copy_goes_there_and_back(void **state)
{
    struct db *db = *state;
    struct db *original = open_sqlite();
    struct db *back = open_sqlite();
    assert_true(db_commit(db));
    for (int i = 0; i < 2500; i++)
        network_state_put(original, i % 2 ? "N" : "n",
                          arena_format(db_arena(original), "%c%d", 'A' + i % 50, i), bytes_of_text("v"));
    queue(original, "z", "kept");
    queue(original, "z", "sent");
    outbox_remove(original, 2);

    struct problem problem;
    struct copy_totals totals;
    if (!db_copy(original, db, &totals, &problem) || !db_copy(db, back, &totals, &problem))
        fail_msg("%s", problem.text);
    assert_int_equal(totals.rows, 2501);
    assert_int_equal(network_state_find(back, "n", "").count, 1250);
    queue(back, "z", "new");
    assert_int_equal(outbox_lanes(back, "n").last_number, 3);

    assert_false(db_copy(db, back, &totals, &problem));
    assert_non_null(strstr(problem.text, "in use already"));
    db_close(original);
    db_close(back);
}

static bool file_holds(const char *path, const char *text)
{
    struct buffer file = {0};
    assert_true(file_read(path, SIZE_MAX, &file, &(struct problem){""}));
    bool holds = memmem(buffer_text(&file), file.length, text, strlen(text));
    buffer_free(&file);
    return holds;
}

/* Overwriting what is deleted is not enough: with rows that grow, pages keep stray copies of a few. */
static void delete_rows_that_have_moved(struct db *db)
{
    db_begin(db);
    db_query(db, "CREATE TABLE sample (id BIGINT PRIMARY KEY, name TEXT, size BIGINT) WITHOUT ROWID", NULL,
             0);
    for (int64_t i = 1; i <= 30000; i++) {
        QUERY(db, "INSERT INTO sample VALUES ($1, $2, 0)", as_integer(i * i * 7919 % 1000000007),
              as_text(i % 2 ? "Forgotten" : "Remembered"));
        for (int64_t other = i; other > i / 8; other /= 2)
            QUERY(db, "UPDATE sample SET size = $2 WHERE id = $1",
                  as_integer(other * other * 7919 % 1000000007), as_integer(INT64_C(1) << (i * other % 41)));
        arena_free(db_arena(db));
    }
    db_query(db, "DELETE FROM sample WHERE name = 'Forgotten'", NULL, 0);
    erasure_request(db);
    assert_true(db_commit(db));
}

static void assert_whole(struct db *db)
{
    assert_string_equal(only_cell(db_query(db, "PRAGMA integrity_check", NULL, 0)).text, "ok");
}

static void erased_rows_leave_the_file_even_from_rearranged_pages(void **state)
{
    (void)state;
    char path[] = "/tmp/chancellor-erasure-XXXXXX";
    close(mkstemp(path));
    struct db *db = db_open_sqlite(path, DB_OWNER, &(struct problem){""});
    assert_non_null(db);
    delete_rows_that_have_moved(db);
    assert_false(file_holds(path, "Forgotten"));
    assert_true(file_holds(path, "Remembered"));

    db_begin(db);
    assert_int_equal(db_query(db, "UPDATE sample SET name = 'remembered'", NULL, 0).changed, 15000);
    assert_true(db_commit(db));
    assert_false(file_holds(arena_format(db_arena(db), "%s-wal", path), "Forgotten"));
    assert_whole(db);
    db_close(db);
    unlink(path);
}

static void a_file_with_auto_vacuum_is_written_as_it_is_and_rebuilt_at_the_end(void **state)
{
    (void)state;
    char path[] = "/tmp/chancellor-erasure-XXXXXX";
    close(mkstemp(path));
    struct db *db = db_open_sqlite(path, DB_OWNER, &(struct problem){""});
    assert_non_null(db);
    db_query(db, "PRAGMA auto_vacuum = FULL", NULL, 0);
    db_query(db, "VACUUM", NULL, 0);
    db_close(db);
    db = db_open_sqlite(path, DB_OWNER, &(struct problem){""});
    delete_rows_that_have_moved(db);
    assert_true(file_holds(path, "Forgotten"));
    assert_whole(db);
    db_close(db);
    assert_false(file_holds(path, "Forgotten"));
    unlink(path);
}

/* A long value goes on in pages that have no gap, whatever its bytes look like. */
static void long_values_come_back_from_the_file_unchanged(void **state)
{
    (void)state;
    char path[] = "/tmp/chancellor-erasure-XXXXXX";
    close(mkstemp(path));
    struct db *db = db_open_sqlite(path, DB_OWNER, &(struct problem){""});
    assert_non_null(db);
    static const uint8_t empty_leaf[] = {13, 0, 0, 0, 0, 4, 0, 0, 1, 2, 3};
    static uint8_t value[100000];
    for (size_t i = 0; i < sizeof value; i++)
        value[i] = empty_leaf[i % sizeof empty_leaf];
    db_begin(db);
    db_query(db, "CREATE TABLE sample (value BLOB)", NULL, 0);
    QUERY(db, "INSERT INTO sample VALUES ($1)", as_bytes((struct bytes){value, sizeof value}));
    assert_true(db_commit(db) && db_empty_log(db));
    struct bytes stored = only_cell(db_query(db, "SELECT value FROM sample", NULL, 0)).bytes;
    assert_int_equal(stored.length, sizeof value);
    assert_memory_equal(stored.data, value, sizeof value);
    db_close(db);
    unlink(path);
}

static void a_reply_that_was_queued_at_an_erasure_leaves_the_files_once_sent(void **state)
{
    (void)state;
    char path[] = "/tmp/chancellor-erasure-XXXXXX";
    close(mkstemp(path));
    struct db *db = db_open_sqlite(path, DB_OWNER, &(struct problem){""});
    assert_non_null(db);
    db_begin(db);
    erasure_request(db);
    queue(db, "slow", "Forgotten has resigned");
    assert_true(db_commit(db));
    assert_true(file_holds(path, "Forgotten"));

    db_begin(db);
    outbox_remove(db, 1);
    assert_true(db_commit(db));
    assert_false(file_holds(path, "Forgotten"));
    assert_false(file_holds(arena_format(db_arena(db), "%s-wal", path), "Forgotten"));
    db_close(db);
    unlink(path);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, begin, undo)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(values_come_back_as_they_went),
        TEST(statements_still_run_once_every_slot_is_taken),
        TEST(the_inbox_admits_once_until_pruned),
        TEST(a_refused_part_is_undone_alone),
        TEST(lanes_keep_their_order_and_numbers_are_not_reused),
        TEST(state_is_found_by_prefix_in_byte_order),
        TEST(timers_fall_due_in_order_on_their_own_clock),
        TEST(only_abandoned_jobs_are_released),
        TEST(jobs_queue_by_cost_and_their_owners_take_turns),
        cmocka_unit_test(erased_rows_leave_the_file_even_from_rearranged_pages),
        cmocka_unit_test(a_file_with_auto_vacuum_is_written_as_it_is_and_rebuilt_at_the_end),
        cmocka_unit_test(long_values_come_back_from_the_file_unchanged),
        cmocka_unit_test(a_reply_that_was_queued_at_an_erasure_leaves_the_files_once_sent),
    };
    const struct CMUnitTest shared[] = {
        TEST(a_name_has_one_holder_and_a_timer_one_claimant),
        TEST(of_two_conflicting_writers_one_must_retry),
        TEST(a_copy_goes_there_and_back),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed + (getenv("TEST_POSTGRES") ? cmocka_run_group_tests(shared, NULL, NULL) : 0);
}
