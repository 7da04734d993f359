#include "daemon/cli/own_files.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "common/files.h"
#include "common/log.h"
#include "common/strings.h"

enum { LARGEST_FILE = 16 * 1024 * 1024 };

static const char *const folders[] = {"puzzles", "languages"};

/* Links are not followed, since root makes backups of a folder that the daemon can write to. */
static bool is_of_type(const char *path, mode_t type)
{
    struct stat status;
    if (lstat(path, &status) != 0) return false;
    if ((status.st_mode & S_IFMT) == type) return true;
    log_warning("%s is not an ordinary %s, so the backup leaves it out", path,
                type == S_IFDIR ? "folder" : "file");
    return false;
}

static void read_folder(struct arena *arena, const char *data_folder, const char *folder,
                        struct carried_files *files)
{
    const char *parent = arena_format(arena, "%s/%s", data_folder, folder);
    if (!is_of_type(parent, S_IFDIR)) return;
    DIR *listing = opendir(parent);
    if (!listing) {
        log_warning("cannot read %s: %s, so the backup leaves it out", parent, strerror(errno));
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *path = arena_format(arena, "%s/%s", parent, entry->d_name);
        struct buffer contents = {.arena = arena};
        struct problem problem;
        if (entry->d_name[0] == '.' || !is_of_type(path, S_IFREG)) continue;
        if (!file_read(path, LARGEST_FILE, &contents, &problem)) {
            log_warning("%s, so the backup leaves it out", problem.text);
            continue;
        }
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
