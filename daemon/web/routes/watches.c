#include "daemon/web/routes/watches.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/log.h"
#include "common/moment.h"
#include "common/table.h"
#include "daemon/host/games/page_turns.h"
#include "daemon/host/page.h"
#include "daemon/web/routes/subject.h"

/* Standings take a while to work out, and in an arena they change all the time. */
#define TOURNAMENTS_EVERY SECOND

struct watch {
    char *topic, *person, *link_hash, *token;
    struct subject subject;
    int64_t opens;
    bool is_stale;     /* a tournament that waits for TOURNAMENTS_EVERY */
    bool needs_boards; /* a tournament that has just been opened */
    LIST_ENTRY(watch) of_number, of_person;
};

LIST_HEAD(watch_list, watch);

struct watches {
    struct table by_topic;
    struct table by_number, by_person; /* of lists */

    char **queue;         /* the parts that are to be sent again, each named "PART TOPIC" */
    size_t queued, done;  /* this transaction has dealt with the first `done` */
    struct table waiting; /* the names of the rest */
    struct web_updates updates;
    int64_t tournaments_sent;
    bool has_stale_tournament;
};

struct number_key {
    char text[24];
};

static struct number_key key_of(bool is_tournament, int64_t number)
{
    struct number_key key;
    snprintf(key.text, sizeof key.text, "%c%" PRId64, is_tournament ? 't' : 'g', number);
    return key;
}

static struct number_key key_of_subject(const struct subject *subject)
{
    return key_of(subject->kind == SUBJECT_TOURNAMENT, subject->number);
}

static struct watch *first_in(const struct table *lists, const char *key)
{
    const struct watch_list *list = key ? table_get(lists, key) : NULL;
    return list ? LIST_FIRST(list) : NULL;
}

static struct watch_list *list_in(struct table *lists, const char *key)
{
    struct watch_list *list = table_get(lists, key);
    if (!list) table_put(lists, key, list = allocate(1, sizeof *list));
    return list;
}

static void drop_if_empty(struct table *lists, const char *key)
{
    if (!first_in(lists, key)) free(table_remove(lists, key));
}

struct watches *watches_new(void)
{
    struct watches *watches = allocate(1, sizeof *watches);
    STAILQ_INIT(&watches->updates);
    return watches;
}

static void watch_free(void *pointer)
{
    struct watch *watch = pointer;
    free(watch->topic);
    free(watch->person);
    free(watch->link_hash);
    free(watch->token);
    free(watch);
}

void watches_free(struct watches *watches)
{
    table_free(&watches->by_topic, watch_free);
    table_free(&watches->by_number, free);
    table_free(&watches->by_person, free);
    table_free(&watches->waiting, NULL);
    for (size_t i = 0; i < watches->queued; i++)
        free(watches->queue[i]);
    free(watches->queue);
    web_updates_free(&watches->updates);
    free(watches);
}

static void enqueue(struct watches *watches, const struct watch *watch, int64_t part)
{
    char *name = format_string("%" PRId64 " %s", part, watch->topic);
    if (table_get(&watches->waiting, name)) {
        free(name);
        return;
    }
    table_put(&watches->waiting, name, name);
    watches->queue = make_room(watches->queue, watches->queued, sizeof *watches->queue);
    watches->queue[watches->queued++] = name;
}

static void begin_watch(struct watches *watches, const char *topic, const struct subject *subject)
{
    struct watch *watch = table_get(&watches->by_topic, topic);
    if (!watch) {
        table_put(&watches->by_topic, topic, watch = allocate(1, sizeof *watch));
        *watch = (struct watch){.topic = copy_string(topic),
                                .person = copy_string(subject->person),
                                .link_hash = copy_string(subject->link_hash),
                                .token = copy_string(subject->token)};
        watch->subject =
            (struct subject){subject->kind, subject->number, watch->person, watch->link_hash, watch->token};
        struct watch_list *same_number = list_in(&watches->by_number, key_of_subject(subject).text);
        LIST_INSERT_HEAD(same_number, watch, of_number);
        struct watch_list *same_person = watch->person ? list_in(&watches->by_person, watch->person) : NULL;
        if (same_person) LIST_INSERT_HEAD(same_person, watch, of_person);
    }
    watch->opens++;
    watch->needs_boards = true;
    if (subject->kind == SUBJECT_TOURNAMENT)
        watch->is_stale = watches->has_stale_tournament = true;
    else
        enqueue(watches, watch, 0);
}

/* The topic may have been opened again while word of its closing was on its way. */
static void end_watch(struct watches *watches, const char *topic, int64_t opens)
{
    struct watch *watch = table_get(&watches->by_topic, topic);
    if (!watch || (watch->opens -= opens) > 0) return;
    LIST_REMOVE(watch, of_number);
    drop_if_empty(&watches->by_number, key_of_subject(&watch->subject).text);
    if (watch->person) {
        LIST_REMOVE(watch, of_person);
        drop_if_empty(&watches->by_person, watch->person);
    }
    watch_free(table_remove(&watches->by_topic, topic));
}

void watches_follow(struct watches *watches, const struct web_request *request)
{
    if (request->closed_topic) end_watch(watches, request->closed_topic, request->opens);
    if (request->opened) begin_watch(watches, request->answer.topic, request->opened);
}

bool watches_have_player(const struct watches *watches, const char *person, int64_t game)
{
    for (const struct watch *it = first_in(&watches->by_person, person); it; it = LIST_NEXT(it, of_person))
        if (game == ANY_BOARD || it->subject.number == game) return true;
    return false;
}

static void enqueue_number(struct watches *watches, bool is_tournament, int64_t number, int64_t part)
{
    if (!number) return;
    for (const struct watch *it = first_in(&watches->by_number, key_of(is_tournament, number).text); it;
         it = LIST_NEXT(it, of_number))
        enqueue(watches, it, part);
}

static void enqueue_person(struct watches *watches, const char *person, bool only_lists)
{
    for (const struct watch *it = first_in(&watches->by_person, person); it; it = LIST_NEXT(it, of_person))
        if (!only_lists || it->subject.kind == SUBJECT_LIST) enqueue(watches, it, 0);
}

static void enqueue_whole(const char *topic, void *watch, void *watches)
{
    (void)topic;
    ((struct watch *)watch)->needs_boards = true;
    enqueue(watches, watch, 0);
}

void watches_note_change(struct watches *watches, struct db_change change)
{
    if (table_count(&watches->by_topic) == 0) return;
    const struct game_row *game = change.game;
    if (game) {
        enqueue_number(watches, false, game->number, 0);
        enqueue_number(watches, false, game->rematch_of, 0);
        enqueue_number(watches, true, game->tournament, game->number);
        for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
            enqueue_person(watches, game->seats[seat].person.id, true);
    }
    for (struct watch *it = first_in(&watches->by_number, key_of(true, change.tournament).text); it;
         it = LIST_NEXT(it, of_number))
        it->is_stale = watches->has_stale_tournament = true;
    enqueue_person(watches, change.links_of, false);
    if (change.is_everything) table_each(&watches->by_topic, enqueue_whole, watches);
}

int64_t watches_due(const struct watches *watches)
{
    if (watches->queued > 0) return 0;
    return watches->has_stale_tournament ? watches->tournaments_sent + TOURNAMENTS_EVERY : INT64_MAX;
}

static void enqueue_if_stale(const char *topic, void *pointer, void *watches)
{
    (void)topic;
    struct watch *watch = pointer;
    if (watch->is_stale) enqueue(watches, watch, 0);
    watch->is_stale = false;
}

/* NULL if it is no longer watched. */
static struct watch *watch_named(const struct watches *watches, const char *name, int64_t *part)
{
    char *space;
    *part = strtoll(name, &space, 10);
    return table_get(&watches->by_topic, space + 1);
}

/* This changes the game, so it goes before any view of it is made. */
static void show_boards(struct watches *watches, struct host *host)
{
    for (size_t i = 0; i < watches->queued; i++) {
        int64_t part;
        const struct watch *watch = watch_named(watches, watches->queue[i], &part);
        struct game_row game;
        struct page_link link;
        if (!watch || watch->subject.kind != SUBJECT_BOARD) continue;
        db_begin_part(host->db);
        if (page_link_find(host->db, watch->link_hash, host->date, &link) &&
            game_find(host->db, watch->subject.number, &game))
            host_board_shown(host, &game, watch->person);
        db_end_part(host->db);
        arena_free(host_arena(host));
    }
}

static void add_update(struct watches *watches, const struct watch *watch, int64_t part, struct view view)
{
    struct arena arena = {0};
    struct web_update *update = arena_allocate(&arena, 1, sizeof *update);
    *update = (struct web_update){.topic = arena_string(&arena, watch->topic), .part = part};
    if (view.object) {
        update->event = view.event;
        update->json = arena_string(&arena, json_write(view.object));
        update->record = arena_string(&arena, view.record);
        update->board_count = view.board_count;
        if (view.boards)
            update->boards = arena_bytes(&arena, view.boards, view.board_count * sizeof *view.boards);
    }
    update->arena = arena;
    STAILQ_INSERT_TAIL(&watches->updates, update, link);
}

static void update_part(struct watches *watches, struct host *host, struct watch *watch, int64_t part)
{
    db_begin_part(host->db);
    struct view view = part ? game_view(host, part, NULL) : view_of(host, &watch->subject);
    if (!db_end_part(host->db)) {
        log_error("the page cannot show a game or tournament: %s", db_trouble_text(host->db));
        json_object_put(view.object);
        view = (struct view){0};
    }
    /* A board may have only a number so far. It is sent once its game is stored. */
    if (view.object || !part) add_update(watches, watch, part, view);
    for (size_t i = 0; watch->needs_boards && i < view.board_count; i++)
        enqueue(watches, watch, view.boards[i]);
    if (!part && db_trouble(host->db) == DB_FINE) watch->needs_boards = false;
    json_object_put(view.object);
    arena_free(host_arena(host));
}

void watches_update(struct watches *watches, struct host *host, bool is_serving, int64_t until)
{
    if (watches->has_stale_tournament && steady_time() >= watches->tournaments_sent + TOURNAMENTS_EVERY) {
        table_each(&watches->by_topic, enqueue_if_stale, watches);
        watches->has_stale_tournament = false;
        watches->tournaments_sent = steady_time();
    }
    if (is_serving) show_boards(watches, host);
    while (watches->done < watches->queued && db_trouble(host->db) == DB_FINE &&
           (watches->done == 0 || steady_time() < until)) {
        const char *name = watches->queue[watches->done++];
        int64_t part;
        struct watch *watch = watch_named(watches, name, &part);
        table_remove(&watches->waiting, name);
        if (watch && is_serving) update_part(watches, host, watch, part);
        if (watch && !is_serving) add_update(watches, watch, 0, (struct view){0});
    }
}

void watches_commit(struct watches *watches, struct web_updates *updates)
{
    STAILQ_CONCAT(updates, &watches->updates);
    if (watches->done > 0) {
        for (size_t i = 0; i < watches->done; i++)
            free(watches->queue[i]);
        watches->queued -= watches->done;
        memmove(watches->queue, watches->queue + watches->done, watches->queued * sizeof *watches->queue);
    }
    watches->done = 0;
}

void watches_roll_back(struct watches *watches)
{
    web_updates_free(&watches->updates);
    watches->done = 0;
}
