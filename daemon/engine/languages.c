#include "daemon/engine/languages.h"

#include <stdlib.h>

#include "common/language.h"
#include "common/log.h"
#include "common/strings.h"

void installation_load_languages(const struct installation *installation)
{
    char *folder = format_string("%s/languages", installation->folder);
    languages_load(folder);
    const char *code = settings_text(installation->settings, "games.language");
    default_language_set(language_named(code));
    if (code && !same_word(code, "en") && !language_named(code))
        log_warning("games.language is %s, but %s has no usable %s.mo, so English is used", code, folder,
                    code);
    free(folder);
}
