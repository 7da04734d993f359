/* Reading and writing whole files. A failure's problem names the path and the cause. */
#pragma once

#include <sys/types.h>

#include "common/buffer.h"
#include "common/problem.h"

/* Adds the file's bytes to `out`, unless there are more than `limit`. The path "-" is standard input. */
bool file_read(const char *path, size_t limit, struct buffer *out, struct problem *problem);
/* The same from a file that is open. `path` is for the problem's words. */
bool read_all(int fd, const char *path, size_t limit, struct buffer *out, struct problem *problem);
/* As file_read(), for text, which add_decoded_file() turns into UTF-8. A NUL in it is an error. */
bool file_read_text(const char *path, size_t limit, struct buffer *out, struct problem *problem);
/* The same for a file whose bytes have been read already. */
bool file_decode_text(const char *path, struct bytes saved, size_t limit, struct buffer *out,
                      struct problem *problem);

/* Writes in place, so the path may be a device or a pipe. */
bool file_write(const char *path, struct bytes contents, struct problem *problem);
/* After a crash the file is whole, or as it was before. */
bool file_replace(const char *path, struct bytes contents, mode_t mode, struct problem *problem);

/* A file of mode 0600, written under a temporary name and renamed by new_file_keep(). */
struct new_file {
    const char *destination;
    char *path;
    int fd;
    bool is_kept;
};

bool new_file_begin(struct new_file *file, const char *destination, struct problem *problem);
bool new_file_keep(struct new_file *file, struct problem *problem);
/* Call it after every new_file_begin() that succeeded. Removes a file that was not kept. */
void new_file_end(struct new_file *file);

/* A failure is in errno. */
bool write_all(int fd, struct bytes contents);

/* Makes the folder and its parents, with mode 0700, unless they exist. */
bool folder_make(const char *path, struct problem *problem);
