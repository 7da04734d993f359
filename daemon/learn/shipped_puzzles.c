#include "daemon/learn/shipped_puzzles.h"

#include "common/memory.h"
#include "common/strings.h"

static const struct {
    const char *variant, *lines;
} files[] = {
#include "puzzles.inc"
};

const char *shipped_puzzles(const struct variant *variant)
{
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (same_text(files[i].variant, variant->name)) return files[i].lines;
    return "";
}
