#include "adapters/console/editor.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#include "adapters/console/completion.h"
#include "adapters/console/output.h"
#include "common/strings.h"

enum { HISTORY_LINES = 500, PROMPT_COLUMNS = 2, USUAL_COLUMNS = 80 };

/* What the event loop has for the editor's thread. */
struct news {
    struct buffer text;
    bool was_disturbed; /* the window has changed size, or a shell has had the terminal */
    bool has_completion, is_stopping;
};

struct editor {
    struct port *port;
    const struct console_options *options;
    uv_async_t wants_completion;
    uv_signal_t resized, continued;
    int open_handles;

    pthread_t thread;
    int sockets[2]; /* lines are read from the first, and written to the second */
    int wake;       /* an eventfd, written after `news` */
    pthread_mutex_t lock;
    struct news news;
    struct completion completion; /* the event loop's, from `wants_completion` until `has_completion` */

    /* The thread's own. */
    EditLine *line;
    History *past;
    const char *history_path;
    bool has_history_file;
    struct termios editing_modes;
    bool is_continued, is_stopping, has_completion;
};

static struct editor *editor_of(EditLine *line)
{
    void *editor;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static char *prompt(EditLine *line)
{
    static char first[] = "> ", further[] = "… ";
    return editor_of(line)->is_continued ? further : first;
}

static int terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}

/* Prints the text where the line was, which may have wrapped. The line has to be drawn again afterwards. */
static void print_over_line(struct editor *editor, const char *text)
{
    const LineInfoW *info = el_wline(editor->line);
    int columns = terminal_columns(), column = PROMPT_COLUMNS, rows = 0;
    for (const wchar_t *at = info->buffer; at < info->cursor; at++) {
        int width = wcwidth(*at) < 0 ? 2 : wcwidth(*at);
        column += width;
        if (column < columns) continue;
        rows++;
        column = column > columns ? width : 0;
    }
    struct buffer out = {0};
    if (rows > 0) buffer_format(&out, "\033[%dA", rows);
    buffer_format(&out, "\r\033[J%s", text);
    fflush(stdout);
    output_flush(&out);
    buffer_free(&out);
}

static struct news take_news(struct editor *editor)
{
    eventfd_t count;
    eventfd_read(editor->wake, &count);
    pthread_mutex_lock(&editor->lock);
    struct news news = editor->news;
    editor->news = (struct news){0};
    pthread_mutex_unlock(&editor->lock);
    editor->is_stopping |= news.is_stopping;
    editor->has_completion |= news.has_completion;
    return news;
}

static void show_news(struct editor *editor)
{
    struct news news = take_news(editor);
    if (news.was_disturbed) {
        tcsetattr(STDIN_FILENO, TCSANOW, &editor->editing_modes);
        el_resize(editor->line);
    }
    if (news.text.length > 0 || news.was_disturbed || editor->is_stopping) {
        print_over_line(editor, buffer_text(&news.text));
        if (!editor->is_stopping) el_set(editor->line, EL_REFRESH);
    }
    buffer_free(&news.text);
}

/* `forget` deletes the file, and the next line would otherwise write it all back. */
static void follow_history_file(struct editor *editor)
{
    if (!editor->has_history_file || access(editor->history_path, F_OK) == 0) return;
    HistEvent event;
    history(editor->past, &event, H_CLEAR);
    editor->has_history_file = false;
}

/* libedit's source of keys. Returns 0 at the end. */
static int read_key(EditLine *line, wchar_t *key)
{
    struct editor *editor = editor_of(line);
    mbstate_t state = {0};
    tcgetattr(STDIN_FILENO, &editor->editing_modes);
    while (!editor->is_stopping) {
        struct pollfd sources[] = {{editor->wake, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
        fflush(stdout);
        if (poll(sources, COUNT_OF(sources), -1) < 0) continue;
        if (sources[0].revents) {
            show_news(editor);
            continue;
        }
        char byte;
        ssize_t got = read(STDIN_FILENO, &byte, 1);
        if (got < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        if (got <= 0) break;
        follow_history_file(editor);
        size_t length = mbrtowc(key, &byte, 1, &state);
        if (length <= 1) return 1;
        if (length == (size_t)-1) state = (mbstate_t){0};
    }
    *key = L'\0';
    return 0;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_candidates(struct editor *editor)
{
    struct completion *completion = &editor->completion;
    qsort(completion->candidates, completion->count, sizeof *completion->candidates, by_name);
    struct buffer list = {.arena = &completion->arena};
    size_t line_start = 0, columns = (size_t)terminal_columns();
    for (size_t i = 0; i < completion->count; i++) {
        bool fits = list.length - line_start + 2 + strlen(completion->candidates[i]) < columns;
        if (i > 0) buffer_add_text(&list, fits ? "  " : "\n");
        if (!fits) line_start = list.length;
        buffer_add_text(&list, completion->candidates[i]);
    }
    buffer_add_char(&list, '\n');
    print_over_line(editor, list.data);
    el_set(editor->line, EL_REFRESH);
}

/* Adds what all the candidates share, or else lists them. */
static unsigned char apply_completion(struct editor *editor)
{
    struct completion *completion = &editor->completion;
    if (completion->count == 0) return CC_ERROR;
    const char *first = completion->candidates[0];
    size_t shared = strlen(first);
    for (size_t i = 1; i < completion->count; i++)
        while (strncmp(first, completion->candidates[i], shared) != 0 || (first[shared] & 0xC0) == 0x80)
            shared--;
    if (completion->count > 1 && shared <= strlen(completion->word)) {
        list_candidates(editor);
        return CC_NORM;
    }
    el_deletestr(editor->line, (int)mbstowcs(NULL, completion->word, 0));
    el_insertstr(editor->line, arena_format(&completion->arena, "%.*s%s", (int)shared, first,
                                            completion->count == 1 ? " " : ""));
    return CC_REFRESH;
}

static unsigned char on_tab(EditLine *line, int key)
{
    (void)key;
    struct editor *editor = editor_of(line);
    if (editor->is_continued) return CC_NORM;
    const LineInfo *info = el_line(line);
    struct completion *completion = &editor->completion;
    arena_free(&completion->arena);
    *completion = (struct completion){0};
    completion->line = arena_bytes(&completion->arena, info->buffer, (size_t)(info->cursor - info->buffer));
    editor->has_completion = false;
    uv_async_send(&editor->wants_completion);
    while (!editor->has_completion && !editor->is_stopping)
        show_news(editor);
    return editor->is_stopping ? CC_NORM : apply_completion(editor);
}

static void pass_on(struct editor *editor, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        ssize_t sent = send(editor->sockets[1], text, left, MSG_NOSIGNAL);
        if (sent < 0 && errno == EINTR) continue;
        if (sent < 0) return;
        text += sent;
        left -= (size_t)sent;
    }
}

static void read_lines(struct editor *editor)
{
    HistEvent event;
    int length;
    for (const char *text; (text = el_gets(editor->line, &length)) && !editor->is_stopping;) {
        char *entry = copy_bytes(text, strcspn(text, "\n"));
        editor->is_continued = *entry && entry[strlen(entry) - 1] == '\\';
        if (*skip_spaces(entry)) {
            history(editor->past, &event, H_ENTER, entry);
            editor->has_history_file = history(editor->past, &event, H_SAVE, editor->history_path) >= 0;
        }
        free(entry);
        pass_on(editor, text);
    }
    if (!editor->is_stopping) print_over_line(editor, "");
    shutdown(editor->sockets[1], SHUT_WR);
    while (!editor->is_stopping) {
        struct news news = take_news(editor);
        output_flush(&news.text);
        buffer_free(&news.text);
    }
}

static void *run(void *context)
{
    struct editor *editor = context;
    /* For this thread alone. Everything that we print is UTF-8, whatever the user's locale. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    uselocale(utf8);
    struct buffer path = {0};
    buffer_format(&path, "%s/" CONSOLE_HISTORY_FILE, editor->options->folder);
    editor->history_path = path.data;
    HistEvent event;
    History *past = editor->past = history_init();
    history(past, &event, H_SETSIZE, HISTORY_LINES);
    history(past, &event, H_SETUNIQUE, 1);
    editor->has_history_file = history(past, &event, H_LOAD, path.data) >= 0;

    EditLine *line = editor->line = el_init("chancellor", stdin, stdout, stderr);
    if (!line) abort();
    el_set(line, EL_CLIENTDATA, editor);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_PROMPT, prompt);
    el_set(line, EL_HIST, history, past);
    el_wset(line, EL_GETCFN, read_key);
    /* The narrow call would copy these two names, and never free them. */
    el_wset(line, EL_ADDFN, L"complete", L"Complete a command or a move", on_tab);
    el_set(line, EL_BIND, "^I", "complete", NULL);
    el_set(line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(line, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    read_lines(editor);

    el_end(line);
    history_end(past);
    buffer_free(&path);
    uselocale(LC_GLOBAL_LOCALE);
    if (utf8) freelocale(utf8);
    return NULL;
}

/* From here on, all runs on the event loop. */

static void announce(struct editor *editor, bool *flag)
{
    pthread_mutex_lock(&editor->lock);
    *flag = true;
    pthread_mutex_unlock(&editor->lock);
    eventfd_write(editor->wake, 1);
}

static void on_completed(void *context)
{
    struct editor *editor = context;
    announce(editor, &editor->news.has_completion);
}

static void on_wants_completion(uv_async_t *handle)
{
    struct editor *editor = handle->data;
    editor->completion.done = on_completed;
    editor->completion.context = editor;
    completion_find(&editor->completion, editor->port, editor->options);
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    struct editor *editor = handle->data;
    announce(editor, &editor->news.was_disturbed);
}

struct editor *editor_start(struct port *port, const struct console_options *options)
{
    const char *terminal = getenv("TERM");
    if (!options->is_interactive || !isatty(STDOUT_FILENO) || !terminal || same_text(terminal, "dumb"))
        return NULL;
    struct editor *editor = allocate(1, sizeof *editor);
    editor->port = port;
    editor->options = options;
    editor->wake = eventfd(0, EFD_CLOEXEC);
    if (editor->wake < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, editor->sockets) != 0) abort();
    pthread_mutex_init(&editor->lock, NULL);
    uv_async_init(port->loop, &editor->wants_completion, on_wants_completion);
    uv_signal_init(port->loop, &editor->resized);
    uv_signal_init(port->loop, &editor->continued);
    editor->wants_completion.data = editor->resized.data = editor->continued.data = editor;
    editor->open_handles = 3;
    uv_signal_start(&editor->resized, on_signal, SIGWINCH);
    uv_signal_start(&editor->continued, on_signal, SIGCONT);
    if (pthread_create(&editor->thread, NULL, run, editor) != 0) abort();
    return editor;
}

int editor_lines(const struct editor *editor)
{
    return editor->sockets[0];
}

void editor_print(struct editor *editor, struct buffer *text)
{
    if (text->length == 0) return;
    pthread_mutex_lock(&editor->lock);
    buffer_add(&editor->news.text, text->data, text->length);
    pthread_mutex_unlock(&editor->lock);
    eventfd_write(editor->wake, 1);
    buffer_truncate(text, 0);
}

static void on_closed(uv_handle_t *handle)
{
    struct editor *editor = handle->data;
    if (--editor->open_handles == 0) free(editor);
}

void editor_stop(struct editor *editor)
{
    close(editor->sockets[0]);
    announce(editor, &editor->news.is_stopping);
    pthread_join(editor->thread, NULL);
    close(editor->sockets[1]);
    close(editor->wake);
    arena_free(&editor->completion.arena);
    pthread_mutex_destroy(&editor->lock);
    uv_close((uv_handle_t *)&editor->wants_completion, on_closed);
    uv_close((uv_handle_t *)&editor->resized, on_closed);
    uv_close((uv_handle_t *)&editor->continued, on_closed);
}
