#include "daemon/engine/mailbox.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/moment.h"
#include "daemon/engine/outbox/send_batch.h"

struct note *note_new(enum note_kind kind)
{
    struct note *note = allocate(1, sizeof *note);
    note->kind = kind;
    note->steady = steady_time();
    note->wall = wall_time();
    return note;
}

void note_free(struct note *note)
{
    if (note->batch) batch_free(note->batch);
    if (note->consignment) consignment_release(note->consignment);
    settings_free(note->settings);
    arena_free(&note->arena);
    free(note);
}

void notes_push(struct notes *notes, struct note *note)
{
    note->next = NULL;
    if (notes->first)
        notes->last->next = note;
    else
        notes->first = note;
    notes->last = note;
}

struct note *notes_pop(struct notes *notes)
{
    struct note *note = notes->first;
    if (note) notes->first = note->next;
    return note;
}

void notes_free(struct notes *notes)
{
    for (struct note *note; (note = notes_pop(notes));)
        note_free(note);
}

void mailbox_open(struct mailbox *mailbox)
{
    *mailbox = (struct mailbox){.bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    if (mailbox->bell < 0 || pthread_mutex_init(&mailbox->mutex, NULL) != 0) abort();
}

void mailbox_close(struct mailbox *mailbox)
{
    notes_free(&mailbox->notes);
    pthread_mutex_destroy(&mailbox->mutex);
    close(mailbox->bell);
}

void mailbox_post(struct mailbox *mailbox, struct note *note)
{
    pthread_mutex_lock(&mailbox->mutex);
    bool was_empty = !mailbox->notes.first;
    notes_push(&mailbox->notes, note);
    pthread_mutex_unlock(&mailbox->mutex);
    if (was_empty) eventfd_write(mailbox->bell, 1);
}

struct notes mailbox_collect(struct mailbox *mailbox)
{
    eventfd_read(mailbox->bell, &(eventfd_t){0});
    pthread_mutex_lock(&mailbox->mutex);
    struct notes notes = mailbox->notes;
    mailbox->notes = (struct notes){0};
    pthread_mutex_unlock(&mailbox->mutex);
    return notes;
}
