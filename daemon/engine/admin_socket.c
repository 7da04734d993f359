#include "daemon/engine/admin_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/files.h"
#include "daemon/admin/command.h"
#include "daemon/engine/admin_reader.h"

#define SOCKET_FOLDER "%s/admin"

enum { MOST_SOCKETS = 256, LARGEST_REQUEST = 65536, BACKLOG = 64 };

struct admin_connection {
    uv_pipe_t pipe; /* first, so that each points to the other */
    uv_write_t write;
    struct admin_socket *socket;
    LIST_ENTRY(admin_connection) link;
    struct buffer text; /* the request, and then the answer */
    char chunk[4096];
};

/* An address holds 107 bytes, so a longer path is reached through the folder's descriptor. */
static struct sockaddr_un address_of(const char *folder, int folder_fd, int number)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (snprintf(address.sun_path, sizeof address.sun_path, "%s/%d", folder, number) >=
        (int)sizeof address.sun_path)
        snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%d", folder_fd, number);
    return address;
}

static void free_connection(uv_handle_t *handle)
{
    struct admin_connection *connection = (struct admin_connection *)handle;
    buffer_free(&connection->text);
    free(connection);
}

static void hang_up(struct admin_connection *connection)
{
    if (uv_is_closing((uv_handle_t *)connection)) return;
    LIST_REMOVE(connection, link);
    uv_close((uv_handle_t *)connection, free_connection);
}

static void lend_chunk(uv_handle_t *handle, size_t wanted, uv_buf_t *chunk)
{
    (void)wanted;
    struct admin_connection *connection = (struct admin_connection *)handle;
    *chunk = uv_buf_init(connection->chunk, sizeof connection->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *chunk)
{
    struct admin_connection *connection = (struct admin_connection *)stream;
    if (length == UV_EOF) {
        uv_read_stop(stream);
        struct thread_message *mail = thread_message_new(MAIL_ADMIN);
        mail->context = connection;
        mail->admin.request = arena_string(&mail->arena, buffer_text(&connection->text));
        if (admin_only_lists(mail->admin.request))
            admin_reader_start(connection->socket, mail);
        else
            mailbox_send(connection->socket->host_mailbox, mail);
    } else if (length < 0 || connection->text.length > LARGEST_REQUEST) {
        hang_up(connection);
    } else {
        buffer_add(&connection->text, chunk->base, (size_t)length);
    }
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status < 0) return;
    struct admin_socket *self = listener->data;
    struct admin_connection *connection = allocate(1, sizeof *connection);
    connection->socket = self;
    uv_pipe_init(listener->loop, &connection->pipe, false);
    LIST_INSERT_HEAD(&self->connections, connection, link);
    if (uv_accept(listener, (uv_stream_t *)connection) != 0 ||
        uv_read_start((uv_stream_t *)connection, lend_chunk, on_read) != 0)
        hang_up(connection);
}

static void on_written(uv_write_t *write, int status)
{
    (void)status;
    hang_up((struct admin_connection *)write->handle);
}

void admin_socket_answer(struct thread_message *mail)
{
    struct admin_connection *connection = mail->context;
    buffer_truncate(&connection->text, 0);
    buffer_add_text(&connection->text, mail->admin.answer);
    uv_buf_t answer = {.base = connection->text.data, .len = connection->text.length};
    if (uv_write(&connection->write, (uv_stream_t *)connection, &answer, 1, on_written) != 0)
        hang_up(connection);
}

/* The first number that no running daemon has, or -1. A lock ends with its process, however that ends. */
static int lock_number(int lock)
{
    for (int number = 0; lock >= 0 && number < MOST_SOCKETS; number++)
        if (fcntl(lock, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK, .l_start = number, .l_len = 1}) == 0)
            return number;
    return -1;
}

/* Returns a socket that is bound, or -1 with the cause in errno. */
static int bind_in(struct admin_socket *self, const char *folder, int folder_fd)
{
    if (folder_fd < 0 || fchmod(folder_fd, S_IRWXU) != 0) return -1;
    self->lock = openat(folder_fd, "lock", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    int number = lock_number(self->lock);
    if (number < 0) return -1;
    self->path = format_string("%s/%d", folder, number);
    unlink(self->path);
    struct sockaddr_un address = address_of(folder, folder_fd, number);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 ||
        (bind(fd, (struct sockaddr *)&address, sizeof address) == 0 && chmod(self->path, 0600) == 0))
        return fd;
    close(fd);
    return -1;
}

bool admin_socket_open(struct admin_socket *self, uv_loop_t *loop, const struct installation *installation,
                       struct mailbox *host_mailbox, struct problem *problem)
{
    *self = (struct admin_socket){
        .installation = installation, .host_mailbox = host_mailbox, .is_open = true, .lock = -1};
    uv_pipe_init(loop, &self->listener, false);
    self->listener.data = self;
    char *folder = format_string(SOCKET_FOLDER, installation->folder);
    int folder_fd = folder_make(folder, problem) ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    int fd = bind_in(self, folder, folder_fd);
    bool listens = fd >= 0 && uv_pipe_open(&self->listener, fd) == 0 &&
                   uv_listen((uv_stream_t *)&self->listener, BACKLOG, on_connection) == 0;
    if (!listens) problem_set(problem, "cannot listen in %s: %s", folder, strerror(errno));
    if (folder_fd >= 0) close(folder_fd);
    free(folder);
    return listens;
}

void admin_socket_close(struct admin_socket *self)
{
    if (!self->is_open) return;
    self->is_open = false;
    while (!LIST_EMPTY(&self->connections))
        hang_up(LIST_FIRST(&self->connections));
    uv_close((uv_handle_t *)&self->listener, NULL);
    if (self->path) unlink(self->path);
    free(self->path);
    if (self->lock >= 0) close(self->lock);
}

int admin_socket_connect(const char *data_folder, struct problem *problem)
{
    char *folder = format_string(SOCKET_FOLDER, data_folder);
    int folder_fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), fd = -1;
    bool is_denied = folder_fd < 0 && errno == EACCES;
    for (int number = 0; folder_fd >= 0 && fd < 0 && number < MOST_SOCKETS; number++) {
        struct sockaddr_un address = address_of(folder, folder_fd, number);
        fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) == 0) continue;
        close(fd);
        fd = -1;
    }
    if (is_denied)
        problem_set(problem, "only the owner of %s may use `admin`; for a service, use sudo", data_folder);
    else if (fd < 0)
        problem_set(problem,
                    "no daemon is running on the data folder %s, so nothing has changed. Start `chancellor "
                    "serve`, or "
                    "name its configuration with --config or its folder with --data",
                    data_folder);
    if (folder_fd >= 0) close(folder_fd);
    free(folder);
    return fd;
}
