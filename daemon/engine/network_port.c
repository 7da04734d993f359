#include "daemon/engine/network_port.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static struct station *station_of(struct port *port)
{
    return (struct station *)port;
}

static void post(struct station *station, struct note *note)
{
    note->network = station->index;
    note->tenure = station->tenure;
    mailbox_post(station->host_mailbox, note);
}

struct number_key {
    char text[24];
};

static struct number_key key_of(int64_t number)
{
    struct number_key key;
    snprintf(key.text, sizeof key.text, "%" PRIx64, (uint64_t)number);
    return key;
}

static void release_parcel(void *parcel)
{
    consignment_release(((struct parcel *)parcel)->consignment);
}

static void submit(struct port *port, struct batch *batch)
{
    struct station *station = station_of(port);
    struct note *note = note_new(NOTE_BATCH);
    note->batch = batch;
    note->parcels = arena_allocate(&batch->arena, batch->receipt_count, sizeof(struct parcel *));
    for (size_t i = 0; i < batch->receipt_count; i++) {
        note->parcels[i] = table_remove(&station->unanswered, key_of(batch->receipts[i].number).text);
        /* The lane's own share lasts until the receipt is stored. */
        if (note->parcels[i]) release_parcel(note->parcels[i]);
    }
    post(station, note);
}

static void load_state(struct port *port, const char *prefix, state_loaded *loaded, void *context)
{
    struct note *note = note_new(NOTE_LOAD_STATE);
    note->prefix = arena_string(&note->arena, prefix);
    note->loaded = loaded;
    note->context = context;
    post(station_of(port), note);
}

static void suggest(struct port *port, const struct incoming *message, const char *option, const char *typed,
                    suggestions_found *found, void *context)
{
    struct note *note = note_new(NOTE_SUGGEST);
    note->batch = batch_new();
    batch_add_message(note->batch, message);
    note->option = arena_string(&note->arena, option);
    note->typed = arena_string(&note->arena, typed);
    note->found = found;
    note->context = context;
    post(station_of(port), note);
}

static void cut_off(struct port *port)
{
    post(station_of(port), note_new(NOTE_CUT_OFF));
}

static void give_up(struct port *port)
{
    station_of(port)->has_given_up = true;
    post(station_of(port), note_new(NOTE_GIVEN_UP));
}

void station_prepare(struct station *station)
{
    station->port.submit = submit;
    station->port.load_state = load_state;
    station->port.suggest = suggest;
    station->port.cut_off = cut_off;
    station->port.give_up = give_up;
}

bool station_open(struct station *station, uint32_t tenure, struct problem *problem)
{
    station->tenure = tenure;
    station->adapter = station->network->start(&station->port, problem);
    return station->adapter != NULL;
}

static bool is_current(const struct station *station, const struct note *note)
{
    return station->adapter && note->tenure == station->tenure;
}

static void hand_over(struct station *station, struct consignment *consignment)
{
    for (size_t i = 0; i < consignment->count; i++) {
        struct parcel *parcel = &consignment->parcels[i];
        consignment_share(consignment);
        table_put(&station->unanswered, key_of(parcel->reply.number).text, parcel);
        station->network->send(station->adapter, &parcel->outgoing);
    }
}

struct drawing_work {
    uv_work_t work;
    struct station *station;
    struct note *note;
};

static void draw(uv_work_t *work)
{
    struct drawing_work *drawing = (struct drawing_work *)work;
    consignment_draw(drawing->note->consignment, drawing->station->manner);
}

static void on_drawn(uv_work_t *work, int status)
{
    struct drawing_work *drawing = (struct drawing_work *)work;
    if (status == 0 && is_current(drawing->station, drawing->note))
        hand_over(drawing->station, drawing->note->consignment);
    note_free(drawing->note);
    free(drawing);
}

static void call_back(struct station *station, const struct note *note)
{
    switch (note->kind) {
    case NOTE_BATCH: note->batch->stored(note->batch->context); break;
    case NOTE_LOAD_STATE: note->loaded(note->context, note->entries, note->count); break;
    case NOTE_SUGGEST: note->found(note->context, note->suggestions, note->count); break;
    case NOTE_SEND: hand_over(station, note->consignment); break;
    case NOTE_CATCH_UP: station->network->catch_up(station->adapter); break;
    default: break;
    }
}

void station_take(struct station *station, struct note *note)
{
    if (is_current(station, note) && note->kind == NOTE_SEND &&
        consignment_needs_drawing(note->consignment)) {
        struct drawing_work *drawing = allocate(1, sizeof *drawing);
        *drawing = (struct drawing_work){.station = station, .note = note};
        uv_queue_work(station->port.loop, &drawing->work, draw, on_drawn);
        return;
    }
    if (is_current(station, note)) call_back(station, note);
    note_free(note);
}

void station_wind_down(struct station *station)
{
    if (station->adapter && station->network->wind_down) station->network->wind_down(station->adapter);
}

void station_close(struct station *station)
{
    if (station->adapter) station->network->stop(station->adapter);
    station->adapter = NULL;
    table_free(&station->unanswered, release_parcel);
}
