/* The catalogues of daemon/text/languages/, which mk/text.mk compiles in. */
#pragma once

#include <stdint.h>

struct shipped_language {
    const char *code;
    const uint8_t *file, *end; /* a .mo file */
};

/* It ends with a NULL code. */
extern const struct shipped_language shipped_languages[];

/* clang-format off */
#define EMBED_LANGUAGE(code, path, checksum) \
    __asm__(".pushsection .rodata\n" \
            "language_" #code ": .incbin \"" path "\" /* " checksum " */\n" \
            "language_" #code "_end: .popsection"); \
    extern const uint8_t language_##code[] __attribute__((visibility("hidden"))), \
        language_##code##_end[] __attribute__((visibility("hidden")))
#define SHIPPED_LANGUAGE(code) {#code, language_##code, language_##code##_end}
/* clang-format on */
