#include "daemon/engine/languages.h"

#include <stdlib.h>

#include "common/language.h"
#include "common/log.h"
#include "common/strings.h"
#include "daemon/text/shipped_languages.h"

static void load_shipped(void)
{
    for (const struct shipped_language *it = shipped_languages; it->code; it++) {
        struct problem problem;
        struct language *language = language_read_constant(
            it->code, (struct bytes){it->file, (size_t)(it->end - it->file)}, &problem);
        if (language)
            languages_add(language);
        else
            log_warning("language %s is not used: %s", it->code, problem.text);
    }
}

void installation_load_languages(const struct installation *installation)
{
    load_shipped();
    char *folder = format_string("%s/languages", installation->folder);
    languages_load(folder);
    const char *code = settings_text(installation->settings, "games.language");
    default_language_set(language_named(code));
    if (code && !same_word(code, "en") && !language_named(code))
        log_warning("games.language is %s, but %s has no usable %s.mo, so English is used", code, folder,
                    code);
    free(folder);
}
