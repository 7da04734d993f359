#include "daemon/engine/mailbox.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/moment.h"
#include "daemon/engine/outbox/send_batch.h"
#include "daemon/engine/state_keys.h"

struct thread_message *thread_message_new(enum mail_kind kind)
{
    struct thread_message *mail = allocate(1, sizeof *mail);
    mail->kind = kind;
    mail->steady = steady_time();
    mail->wall = wall_time();
    return mail;
}

void thread_message_free(struct thread_message *mail)
{
    if (mail->batch) batch_free(mail->batch);
    if (mail->send_batch) send_batch_release(mail->send_batch);
    settings_free(mail->settings);
    state_keys_free(&mail->state_keys);
    arena_free(&mail->arena);
    arena_free(&mail->answer_arena);
    free(mail);
}

void mail_queue_push(struct mail_queue *queue, struct thread_message *mail)
{
    mail->next = NULL;
    if (queue->first)
        queue->last->next = mail;
    else
        queue->first = mail;
    queue->last = mail;
}

struct thread_message *mail_queue_pop(struct mail_queue *queue)
{
    struct thread_message *mail = queue->first;
    if (mail) queue->first = mail->next;
    return mail;
}

void mail_queue_free(struct mail_queue *queue)
{
    for (struct thread_message *mail; (mail = mail_queue_pop(queue));)
        thread_message_free(mail);
}

void mailbox_open(struct mailbox *mailbox)
{
    *mailbox = (struct mailbox){.wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    if (mailbox->wake_fd < 0 || pthread_mutex_init(&mailbox->mutex, NULL) != 0) abort();
}

void mailbox_close(struct mailbox *mailbox)
{
    mail_queue_free(&mailbox->queue);
    pthread_mutex_destroy(&mailbox->mutex);
    close(mailbox->wake_fd);
}

void mailbox_send(struct mailbox *mailbox, struct thread_message *mail)
{
    pthread_mutex_lock(&mailbox->mutex);
    bool was_empty = !mailbox->queue.first;
    mail_queue_push(&mailbox->queue, mail);
    pthread_mutex_unlock(&mailbox->mutex);
    if (was_empty) eventfd_write(mailbox->wake_fd, 1);
}

struct mail_queue mailbox_collect(struct mailbox *mailbox)
{
    eventfd_read(mailbox->wake_fd, &(eventfd_t){0});
    pthread_mutex_lock(&mailbox->mutex);
    struct mail_queue queue = mailbox->queue;
    mailbox->queue = (struct mail_queue){0};
    pthread_mutex_unlock(&mailbox->mutex);
    return queue;
}
