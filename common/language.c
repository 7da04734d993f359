#include "common/language.h"

unsigned language_plural_form(const struct language *language, int64_t count)
{
    (void)language;
    return count != 1;
}

const char *language_find(const struct language *language, struct bytes key, unsigned plural_form)
{
    (void)language, (void)key, (void)plural_form;
    return NULL;
}
