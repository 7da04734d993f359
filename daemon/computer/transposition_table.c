#include "daemon/computer/transposition_table.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { MOST_BYTES = 1 << 20 };

/* Mapped rather than allocated, because malloc would keep a freed table for each thread that ever thought. */
void transposition_open(struct transposition_table *table, size_t wanted)
{
    table->count = 1;
    while (table->count < wanted && 2 * table->count * sizeof *table->entries <= MOST_BYTES)
        table->count *= 2;
    table->entries = mmap(NULL, table->count * sizeof *table->entries, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (table->entries == MAP_FAILED) abort();
}

void transposition_close(struct transposition_table *table)
{
    munmap(table->entries, table->count * sizeof *table->entries);
}
