/* What the service manager hears, on a socket of the test's own. */
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/engine/status/service.h"
#include "tests/support/unit.h"

static char folder[] = "/tmp/chancellor-service-XXXXXX";
static int manager;

static int listen_as_manager(void **state)
{
    (void)state;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (!mkdtemp(folder)) return -1;
    snprintf(address.sun_path, sizeof address.sun_path, "%s/notify", folder);
    manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    setenv("NOTIFY_SOCKET", address.sun_path, true);
    setenv("WATCHDOG_USEC", "60000000", true);
    unsetenv("WATCHDOG_PID");
    return bind(manager, (struct sockaddr *)&address, sizeof address);
}

static int tidy(void **state)
{
    (void)state;
    const char *const names[] = {"notify", "lock", "keys", "keys.lock", "chancellor.db"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = format_string("%s/%s", folder, names[i]);
        unlink(path);
        free(path);
    }
    close(manager);
    return rmdir(folder);
}

static bool hears(const char *wanted, int64_t timeout)
{
    char said[64];
    while (poll(&(struct pollfd){.fd = manager, .events = POLLIN}, 1, (int)timeout) == 1)
        if (recv(manager, said, sizeof said, 0) == (ssize_t)strlen(wanted) &&
            !memcmp(said, wanted, strlen(wanted)))
            return true;
    return false;
}

static bool is_fed(int64_t busy_since)
{
    uv_loop_t loop;
    struct service service;
    struct counters counters = {.busy_since = busy_since};
    uv_loop_init(&loop);
    service_open(&service, &loop, &counters);
    uv_run(&loop, UV_RUN_NOWAIT);
    service_close(&service);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return hears("WATCHDOG=1", 0);
}

static void the_watchdog_is_fed_unless_the_host_thread_is_stuck(void **state)
{
    (void)state;
    assert_true(is_fed(0));
    assert_true(is_fed(steady_time() - SECOND));
    assert_false(is_fed(steady_time() - MINUTE));
}

static void the_program_says_when_it_is_ready_and_stopping(void **state)
{
    (void)state;
    const char *build = getenv("CHANCELLOR_BUILD");
    char *program = format_string("%s/chancellor", build ? build : "build");
    char *address = format_string("NOTIFY_SOCKET=%s/notify", folder);
    char *const arguments[] = {program, "console", "--json", "--config", "/dev/null", "--data", folder, NULL};
    char *const environment[] = {address, "WATCHDOG_USEC=2000000", NULL};
    int input[2];
    assert_int_equal(pipe(input), 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, input[1]);
    pid_t child;
    assert_int_equal(posix_spawn(&child, program, &actions, NULL, arguments, environment), 0);

    assert_true(hears("READY=1", MINUTE));
    assert_true(hears("WATCHDOG=1", MINUTE));
    kill(child, SIGTERM);
    assert_true(hears("STOPPING=1", MINUTE));
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    posix_spawn_file_actions_destroy(&actions);
    free(program);
    free(address);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_watchdog_is_fed_unless_the_host_thread_is_stuck),
        cmocka_unit_test(the_program_says_when_it_is_ready_and_stopping),
    };
    return cmocka_run_group_tests(tests, listen_as_manager, tidy);
}
