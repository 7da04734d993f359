#include "common/log.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/strings.h"
#include "common/utf8.h"

enum { LONGEST_EVENT = 2000 };

static atomic_int threshold = LEVEL_INFO;

void log_set_level(enum log_level level)
{
    threshold = (int)level;
}

/* The variable is inherited, so it counts only if it names our own standard error. */
static bool writing_to_journal(void)
{
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat status;
    if (!stream || fstat(STDERR_FILENO, &status) != 0) return false;
    char ours[48];
    snprintf(ours, sizeof ours, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return same_text(stream, ours);
}

static void add_prefix(struct buffer *line, enum log_level level)
{
    static const char *const names[] = {
        [LEVEL_ERROR] = "error", [LEVEL_WARNING] = "warning", [LEVEL_INFO] = "info", [LEVEL_DEBUG] = "debug"};
    if (writing_to_journal()) {
        buffer_format(line, "<%d>", (int)level);
        return;
    }
    char stamp[32];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));
    buffer_format(line, "%s %s: ", stamp, names[level]);
}

void log_at(enum log_level level, const char *format, ...)
{
    if ((int)level > threshold) return;
    char event[LONGEST_EVENT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(event, sizeof event, format, arguments);
    va_end(arguments);

    struct buffer line = {0};
    add_prefix(&line, level);
    utf8_add_clean(&line, event, strlen(event));
    /* Outside text must not be able to start a line of its own. */
    for (char *at = line.data; (at = strchr(at, '\n'));)
        *at = ' ';
    buffer_add_char(&line, '\n');
    fputs(line.data, stderr);
    buffer_free(&line);
}
