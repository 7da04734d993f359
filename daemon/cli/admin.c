/* `chancellor admin`: passes one command to the running daemon, and prints its answer. */
#include <errno.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/files.h"
#include "common/strings.h"
#include "daemon/cli/json_tables.h"
#include "daemon/cli/subcommands.h"
#include "daemon/engine/admin_commands.h"
#include "daemon/engine/admin_socket.h"
#include "daemon/engine/installation.h"

enum { ANSWER_SECONDS = 60 };

static void print_commands(void)
{
    puts("Usage: chancellor admin COMMAND [--json] [--reason TEXT] [--limit N] [--config FILE] [--data "
         "DIR]\n");
    for (const struct admin_command *const *group = admin_groups; *group; group++)
        for (const struct admin_command *it = *group; it->name; it++)
            printf("  %s %-*s %s\n", it->name, 37 - (int)strlen(it->name), it->usage, it->about);
    puts("\nAn ID is a community's, a channel's or a person's. Players are shown the reason for a change.");
}

/* The daemon's user and root are the only ones who can connect, so behind sudo it is the name that matters.
 */
static char *operator_name(void)
{
    const struct passwd *user = getpwuid(getuid());
    const char *behind = getenv("SUDO_USER");
    char *own = user ? copy_string(user->pw_name) : format_string("user %u", (unsigned)getuid());
    char *name = behind && *behind ? format_string("%s (as %s)", behind, own) : copy_string(own);
    free(own);
    return name;
}

static struct json_object *exchange(int fd, struct json_object *request, struct problem *problem)
{
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = ANSWER_SECONDS},
               sizeof(struct timeval));
    struct buffer text = {0};
    char chunk[16384];
    ssize_t length = 0;
    void (*usual)(int) = signal(SIGPIPE, SIG_IGN);
    if (write_all(fd, bytes_of_text(json_write(request))) && shutdown(fd, SHUT_WR) == 0)
        while ((length = read(fd, chunk, sizeof chunk)) > 0)
            buffer_add(&text, chunk, (size_t)length);
    bool is_late = length < 0 && errno == EAGAIN;
    signal(SIGPIPE, usual);
    struct json_object *answer = json_read(buffer_text(&text), text.length, NULL);
    buffer_free(&text);
    if (!answer)
        problem_set(problem, "%s. A change is made whole or not at all: `chancellor admin log` shows which",
                    is_late ? "the daemon has not answered in a minute, and may still act"
                            : "the daemon hung up");
    return answer;
}

static struct json_object *ask(const char *config, const char *data, struct json_object *request,
                               struct problem *problem)
{
    struct installation installation = {0};
    if (!data && !installation_load(&installation, config, NULL, problem)) return NULL;
    int fd = admin_socket_connect(data ? data : installation.folder, problem);
    installation_free(&installation);
    if (fd < 0) return NULL;
    struct json_object *answer = exchange(fd, request, problem);
    close(fd);
    return answer;
}

static enum exit_status print_answer(struct json_object *answer, bool is_json)
{
    const char *error = json_get_text(answer, "error");
    if (is_json)
        puts(json_write(answer));
    else if (!error)
        print_as_tables(answer);
    return error ? cli_fail(EXIT_BAD_INPUT, "%s", error) : EXIT_DONE;
}

enum exit_status cli_admin(int argc, char **argv)
{
    const char *config = NULL, *data = NULL, *reason = NULL, *limit = NULL,
               *words[1 + MOST_ADMIN_WORDS] = {0};
    bool is_json = false, takes_all = false, is_confirmed = false;
    const struct flag flags[] = {{"config", &config, NULL},    {"data", &data, NULL},
                                 {"reason", &reason, NULL},    {"limit", &limit, NULL},
                                 {"json", NULL, &is_json},     {"all", NULL, &takes_all},
                                 {"yes", NULL, &is_confirmed}, {0}};
    if (!cli_read_some_arguments(argc, argv, flags, words, 0, COUNT_OF(words))) return EXIT_USAGE;
    int64_t rows = USUAL_ADMIN_ROWS;
    if (limit && !read_integer(limit, 1, MOST_ADMIN_ROWS, &rows))
        return cli_fail(EXIT_USAGE, "--limit takes a number from 1 to %d", MOST_ADMIN_ROWS);
    if (!words[0] || same_word(words[0], "help")) {
        print_commands();
        return EXIT_DONE;
    }

    struct json_object *request = json_object_new_object(), *list = json_set_array(request, "words");
    for (size_t i = 0; i < COUNT_OF(words) && words[i]; i++)
        json_push_text(list, words[i]);
    char *name = operator_name();
    json_set_text(request, "operator", name);
    free(name);
    json_set_text(request, "reason", reason);
    json_set_integer(request, "limit", rows);
    json_set_flag(request, "all", takes_all);
    json_set_flag(request, "yes", is_confirmed);

    struct problem problem;
    struct json_object *answer = ask(config, data, request, &problem);
    if (!answer) json_set_text(answer = json_object_new_object(), "error", problem.text);
    enum exit_status status =
        print_answer(answer, is_json || (same_word(words[0], "export") && !json_member(answer, "error")));
    json_object_put(answer);
    json_object_put(request);
    return status;
}
