#include "daemon/engine/network_port.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/crash_guard.h"

static struct network_port *owner_of(struct port *port)
{
    return (struct network_port *)port;
}

static void send_to_host(struct network_port *self, struct thread_message *mail)
{
    mail->network = self->index;
    mail->lease_generation = self->lease_generation;
    mailbox_send(self->host_mailbox, mail);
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

static void release_reply(void *pending)
{
    send_batch_release(((struct pending_reply *)pending)->batch);
}

static void submit(struct port *port, struct batch *batch)
{
    struct network_port *self = owner_of(port);
    struct thread_message *mail = thread_message_new(MAIL_BATCH);
    mail->batch = batch;
    mail->answered = arena_allocate(&batch->arena, batch->receipt_count, sizeof(struct pending_reply *));
    for (size_t i = 0; i < batch->receipt_count; i++) {
        mail->answered[i] = table_remove(&self->unanswered, key_of(batch->receipts[i].number).text);
        /* The lane still holds a reference, so this pointer stays valid. */
        if (mail->answered[i]) release_reply(mail->answered[i]);
    }
    send_to_host(self, mail);
}

static void load_state(struct port *port, const char *prefix, state_loaded *loaded, void *context)
{
    struct thread_message *mail = thread_message_new(MAIL_LOAD_STATE);
    mail->prefix = arena_string(&mail->arena, prefix);
    mail->loaded = loaded;
    mail->context = context;
    send_to_host(owner_of(port), mail);
}

static void suggest(struct port *port, const struct incoming *message, const char *option, const char *typed,
                    suggestions_found *found, void *context)
{
    struct thread_message *mail = thread_message_new(MAIL_SUGGEST);
    mail->batch = batch_new();
    batch_add_message(mail->batch, message);
    mail->option = arena_string(&mail->arena, option);
    mail->typed = arena_string(&mail->arena, typed);
    mail->found = found;
    mail->context = context;
    send_to_host(owner_of(port), mail);
}

static void cut_off(struct port *port)
{
    send_to_host(owner_of(port), thread_message_new(MAIL_CUT_OFF));
}

static void give_up(struct port *port)
{
    owner_of(port)->has_given_up = true;
    send_to_host(owner_of(port), thread_message_new(MAIL_GIVEN_UP));
}

void network_port_prepare(struct network_port *self)
{
    self->port.submit = submit;
    self->port.load_state = load_state;
    self->port.suggest = suggest;
    self->port.cut_off = cut_off;
    self->port.give_up = give_up;
}

bool network_port_open(struct network_port *self, uint32_t lease_generation, struct problem *problem)
{
    self->lease_generation = lease_generation;
    self->adapter = self->network->start(&self->port, problem);
    return self->adapter != NULL;
}

static bool is_current(const struct network_port *self, const struct thread_message *mail)
{
    return self->adapter && mail->lease_generation == self->lease_generation;
}

static void send_to_adapter(struct network_port *self, const struct outgoing *message)
{
    struct crash_guard guard;
    crash_guard_enter_number(&guard, GUARD_REPLY, message->number);
    self->network->send(self->adapter, message);
    crash_guard_leave(&guard);
}

/* The host thread sets the reply aside when it gets this receipt. */
static void fail_at_once(struct network_port *self, const struct outgoing *message)
{
    struct batch *batch = batch_new();
    batch_add_receipt(batch, &(struct receipt){.number = message->number, .delivery = DELIVERY_FAILED});
    submit(&self->port, batch);
}

static void hand_over(struct network_port *self, struct send_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        struct pending_reply *pending = &batch->pending[i];
        send_batch_retain(batch);
        table_put(&self->unanswered, key_of(pending->reply.number).text, pending);
        (pending->keeps_crashing ? fail_at_once : send_to_adapter)(self, &pending->outgoing);
    }
}

struct drawing_work {
    uv_work_t work;
    struct network_port *self;
    struct thread_message *mail;
};

static void draw(uv_work_t *work)
{
    struct drawing_work *drawing = (struct drawing_work *)work;
    send_batch_draw(drawing->mail->send_batch, drawing->self->draw_defaults);
}

static void on_drawn(uv_work_t *work, int status)
{
    struct drawing_work *drawing = (struct drawing_work *)work;
    if (status == 0 && is_current(drawing->self, drawing->mail))
        hand_over(drawing->self, drawing->mail->send_batch);
    thread_message_free(drawing->mail);
    free(drawing);
}

static void call_back(struct network_port *self, const struct thread_message *mail)
{
    switch (mail->kind) {
    case MAIL_BATCH: mail->batch->stored(mail->batch->context); break;
    case MAIL_LOAD_STATE: mail->loaded(mail->context, mail->entries, mail->count); break;
    case MAIL_SUGGEST: mail->found(mail->context, mail->suggestions, mail->count); break;
    case MAIL_SEND: hand_over(self, mail->send_batch); break;
    case MAIL_LEAVE: self->network->leave(self->adapter, mail->community); break;
    case MAIL_CATCH_UP: self->network->catch_up(self->adapter); break;
    default: break;
    }
}

/* A closed port needs them too, for when it takes the network over. */
static void take_state_keys(struct network_port *self, struct state_keys *keys)
{
    struct state_keys old = self->port.state_keys;
    if (keys->count <= old.count) return;
    self->port.state_keys = *keys;
    *keys = old;
    if (self->adapter && self->network->keys_rotated) self->network->keys_rotated(self->adapter);
}

void network_port_take(struct network_port *self, struct thread_message *mail)
{
    if (mail->kind == MAIL_STATE_KEYS) take_state_keys(self, &mail->state_keys);
    if (is_current(self, mail) && mail->kind == MAIL_SEND && send_batch_needs_drawing(mail->send_batch)) {
        struct drawing_work *drawing = allocate(1, sizeof *drawing);
        *drawing = (struct drawing_work){.self = self, .mail = mail};
        uv_queue_work(self->port.loop, &drawing->work, draw, on_drawn);
        return;
    }
    if (is_current(self, mail)) call_back(self, mail);
    thread_message_free(mail);
}

void network_port_wind_down(struct network_port *self)
{
    if (self->adapter && self->network->wind_down) self->network->wind_down(self->adapter);
}

void network_port_close(struct network_port *self)
{
    if (self->adapter) self->network->stop(self->adapter);
    self->adapter = NULL;
    table_free(&self->unanswered, release_reply);
}
