#include "daemon/cli/own_files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "common/log.h"
#include "common/strings.h"

enum { LARGEST_FILE = 16 * 1024 * 1024 };

static const char *const folders[] = {"puzzles", "languages"};

/* Links are not followed, since root makes backups of a folder that the daemon can write to. -1 if there is
 * nothing of that type to read. */
static int open_ordinary(int parent, const char *name, const char *path, mode_t type)
{
    int fd = openat(parent, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (fd >= 0 && fstat(fd, &status) == 0 && (status.st_mode & S_IFMT) == type) return fd;
    if (fd >= 0 || errno == ELOOP)
        log_warning("%s is not an ordinary %s, so the backup leaves it out", path,
                    type == S_IFDIR ? "folder" : "file");
    else if (errno != ENOENT)
        log_warning("cannot read %s: %s, so the backup leaves it out", path, strerror(errno));
    if (fd >= 0) close(fd);
    return -1;
}

static bool read_file(int parent, const char *name, const char *path, struct buffer *contents)
{
    int fd = open_ordinary(parent, name, path, S_IFREG);
    if (fd < 0) return false;
    struct problem problem;
    bool is_read = read_all(fd, path, LARGEST_FILE, contents, &problem);
    if (!is_read) log_warning("%s, so the backup leaves it out", problem.text);
    close(fd);
    return is_read;
}

static void read_folder(struct arena *arena, const char *data_folder, const char *folder,
                        struct carried_files *files)
{
    const char *parent = arena_format(arena, "%s/%s", data_folder, folder);
    int fd = open_ordinary(AT_FDCWD, parent, parent, S_IFDIR);
    if (fd < 0) return;
    DIR *listing = fdopendir(fd);
    if (!listing) abort(); /* it can only have run out of memory */
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *path = arena_format(arena, "%s/%s", parent, entry->d_name);
        struct buffer contents = {.arena = arena};
        if (entry->d_name[0] == '.' || !read_file(fd, entry->d_name, path, &contents)) continue;
        files->items = arena_make_room(arena, files->items, files->count, sizeof *files->items);
        files->items[files->count++] =
            (struct carried_file){folder, arena_string(arena, entry->d_name), buffer_bytes(&contents)};
    }
    closedir(listing);
}

struct carried_files own_files_read(struct arena *arena, const char *data_folder)
{
    struct carried_files files = {0};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        read_folder(arena, data_folder, folders[i], &files);
    return files;
}

static bool has_usual_place(const struct carried_file *file)
{
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (same_text(file->folder, folders[i])) return file->name && !strchr(file->name, '/');
    return false;
}

bool own_files_write(struct arena *arena, const char *data_folder, struct carried_files files,
                     struct problem *problem)
{
    for (const struct carried_file *file = files.items; file < files.items + files.count; file++) {
        if (!has_usual_place(file))
            return problem_set(problem, "the backup holds a file that is no puzzle or language");
        const char *parent = arena_format(arena, "%s/%s", data_folder, file->folder);
        const char *path = arena_format(arena, "%s/%s", parent, file->name);
        if (lstat(path, &(struct stat){0}) == 0)
            log_warning("%s is there already, and has been left as it is", path);
        else if (!folder_make(parent, problem) || !file_replace(path, file->contents, 0600, problem))
            return false;
    }
    return true;
}
