#include "daemon/render/theme.h"

#include "common/strings.h"

static const char *const names[THEME_COUNT] = {
    [THEME_WOOD] = "wood",
    [THEME_SLATE] = "slate",
    [THEME_CONTRAST] = "contrast",
};

const char *theme_name(enum theme theme)
{
    return names[theme];
}

bool theme_find(const char *name, enum theme *theme)
{
    for (enum theme each = 0; each < THEME_COUNT; each++) {
        if (same_word(name, names[each])) {
            *theme = each;
            return true;
        }
    }
    return false;
}
