#include "storage/drivers/sqlite_gaps.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

/* A b-tree page's first byte. */
enum { INTERIOR_INDEX = 2, INTERIOR_TABLE = 5, LEAF_INDEX = 10, LEAF_TABLE = 13 };
enum { CELL_COUNT_AT = 3, CONTENT_START_AT = 5, LEAF_HEADER = 8, INTERIOR_HEADER = 12, SMALLEST_PAGE = 512 };

struct gap {
    size_t start, end;
};

static size_t two_bytes(const uint8_t *at)
{
    return (size_t)at[0] << 8 | at[1];
}

/* What lies between the cells' offsets and the cells. Empty unless the page is plainly a b-tree's. */
static struct gap gap_of(const uint8_t *page, size_t size)
{
    bool is_leaf = page[0] == LEAF_INDEX || page[0] == LEAF_TABLE;
    if (!is_leaf && page[0] != INTERIOR_INDEX && page[0] != INTERIOR_TABLE) return (struct gap){0};
    size_t header = is_leaf ? LEAF_HEADER : INTERIOR_HEADER, cells = two_bytes(page + CELL_COUNT_AT);
    struct gap gap = {header + 2 * cells, two_bytes(page + CONTENT_START_AT)};
    if (gap.start > gap.end || gap.end > size || (!is_leaf && cells == 0)) return (struct gap){0};
    for (size_t at = header; at < gap.start; at += 2)
        if (two_bytes(page + at) < gap.end || two_bytes(page + at) >= size) return (struct gap){0};
    return gap;
}

static int write_page(sqlite3_file *file, const void *page, int size, sqlite3_int64 offset)
{
    const sqlite3_io_methods *inner = ((const struct gap_filter *)file->pMethods)->inner;
    struct gap gap =
        size >= SMALLEST_PAGE && offset % size == 0 ? gap_of(page, (size_t)size) : (struct gap){0};
    if (gap.start == gap.end) return inner->xWrite(file, page, size, offset);
    uint8_t *copy = memcpy(reallocate(NULL, (size_t)size, 1), page, (size_t)size);
    memset(copy + gap.start, 0, gap.end - gap.start);
    int status = inner->xWrite(file, copy, size, offset);
    free(copy);
    return status;
}

void gaps_zero_on_write(sqlite3 *connection, struct gap_filter *filter)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    if (!file || !file->pMethods) return; /* it is in memory */
    *filter = (struct gap_filter){*file->pMethods, file->pMethods};
    filter->methods.xWrite = write_page;
    file->pMethods = &filter->methods;
}
