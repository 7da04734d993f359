#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/strings.h"
#include "common/unicode.h"

static bool cannot(const char *verb, const char *path, struct problem *problem)
{
    return problem_set(problem, "cannot %s %s: %s", verb, path, strerror(errno));
}

static bool too_large(const char *path, size_t limit, struct problem *problem)
{
    return problem_set(problem, "%s is too large: the limit is %zu bytes", path, limit);
}

bool read_all(int fd, const char *path, size_t limit, struct buffer *out, struct problem *problem)
{
    char chunk[16384];
    for (size_t total = 0;;) {
        ssize_t length = read(fd, chunk, sizeof chunk);
        if (length == 0) return true;
        if (length < 0 && errno == EINTR) continue;
        if (length < 0) return cannot("read", path, problem);
        total += (size_t)length;
        if (total > limit) return too_large(path, limit, problem);
        buffer_add(out, chunk, (size_t)length);
    }
}

bool file_read(const char *path, size_t limit, struct buffer *out, struct problem *problem)
{
    if (same_text(path, "-")) return read_all(STDIN_FILENO, "standard input", limit, out, problem);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return cannot("read", path, problem);
    bool ok = read_all(fd, path, limit, out, problem);
    close(fd);
    return ok;
}

bool file_decode_text(const char *path, struct bytes saved, size_t limit, struct buffer *out,
                      struct problem *problem)
{
    if (saved.length > limit) return too_large(path, limit, problem);
    add_decoded_file(out, saved);
    return strlen(buffer_text(out)) == out->length ||
           problem_set(problem, "%s is not text: it holds a NUL byte. Save it as UTF-8", path);
}

bool file_read_text(const char *path, size_t limit, struct buffer *out, struct problem *problem)
{
    struct buffer saved = {0};
    bool ok = file_read(path, limit, &saved, problem) &&
              file_decode_text(path, buffer_bytes(&saved), limit, out, problem);
    buffer_free(&saved);
    return ok;
}

bool write_all(int fd, struct bytes contents)
{
    for (size_t done = 0; done < contents.length;) {
        ssize_t length = write(fd, contents.data + done, contents.length - done);
        if (length < 0 && errno != EINTR) return false;
        if (length > 0) done += (size_t)length;
    }
    return true;
}

bool file_write(const char *path, struct bytes contents, struct problem *problem)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0) return cannot("write", path, problem);
    bool ok = write_all(fd, contents) || cannot("write", path, problem);
    if (close(fd) != 0 && ok) return cannot("write", path, problem);
    return ok;
}

/* A rename survives a power cut only once its folder has been synced. */
static bool sync_folder_of(const char *path)
{
    char *copy = copy_string(path);
    int fd = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    if (fd < 0) return false;
    bool ok = fsync(fd) == 0;
    close(fd);
    return ok;
}

bool new_file_begin(struct new_file *file, const char *destination, struct problem *problem)
{
    *file = (struct new_file){.destination = destination, .path = format_string("%s.XXXXXX", destination)};
    file->fd = mkostemp(file->path, O_CLOEXEC);
    if (file->fd >= 0) return true;
    cannot("write", destination, problem);
    free(file->path);
    return false;
}

bool new_file_keep(struct new_file *file, struct problem *problem)
{
    file->is_kept = fsync(file->fd) == 0 && rename(file->path, file->destination) == 0;
    return (file->is_kept && sync_folder_of(file->destination)) ||
           cannot("write", file->destination, problem);
}

void new_file_end(struct new_file *file)
{
    close(file->fd);
    if (!file->is_kept) unlink(file->path);
    free(file->path);
}

bool file_replace(const char *path, struct bytes contents, mode_t mode, struct problem *problem)
{
    struct new_file file;
    if (!new_file_begin(&file, path, problem)) return false;
    bool written =
        (fchmod(file.fd, mode) == 0 && write_all(file.fd, contents)) || cannot("write", path, problem);
    bool ok = written && new_file_keep(&file, problem);
    new_file_end(&file);
    return ok;
}

bool folder_make(const char *path, struct problem *problem)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) || problem_set(problem, "%s is a file, not a folder", path);
    if (errno != ENOENT || !*path) return cannot("make the folder", path, problem);

    char *copy = copy_string(path);
    bool ok = folder_make(dirname(copy), problem);
    free(copy);
    return ok && (mkdir(path, 0700) == 0 || errno == EEXIST || cannot("make the folder", path, problem));
}
