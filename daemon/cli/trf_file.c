#include "daemon/cli/trf_file.h"

#include <string.h>

#include "common/files.h"
#include "daemon/cli/subcommands.h"

static bool read_text(const char *path, struct buffer *text, struct problem *problem)
{
    if (!file_read_text(path, TRF_LARGEST_FILE, text, problem)) return false;
    size_t length = strlen(buffer_text(text));
    if (length == text->length) return true;
    int line = 1;
    for (size_t i = 0; i < length; i++)
        line += text->data[i] == '\n';
    return problem_set(problem, "%s: line %d: a zero byte; the file is damaged, or is not text", path, line);
}

bool cli_read_trf(const char *path, enum trf_purpose purpose, struct crosstable *table)
{
    struct buffer text = {0};
    struct buffer notices = {0};
    struct problem problem;
    bool read = read_text(path, &text, &problem) &&
                (trf_read(buffer_text(&text), purpose, table, &notices, &problem) ||
                 problem_set(&problem, "%s: %s", path, problem.text));
    if (!read) cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    for (char *rest = notices.data; read && rest != NULL && *rest != '\0';)
        cli_fail(EXIT_DONE, "%s: warning: %s", path, strsep(&rest, "\n"));
    buffer_free(&text);
    buffer_free(&notices);
    return read;
}
