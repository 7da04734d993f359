/* fontconfig, FreeType, HarfBuzz and FriBidi. They are opened on first use and not linked, so that a host
 * whose players' names need none of them spends no memory on them, and need not have them. */
#pragma once

#include <fontconfig/fontconfig.h>
#include <fribidi/fribidi.h>
#include <harfbuzz/hb-ft.h>

#include "common/shared_library.h"

/* clang-format off */
#define FONTCONFIG_FUNCTIONS(X) \
    X(FcConfigSubstitute) X(FcDefaultSubstitute) X(FcFontSort) X(FcFontMatch) X(FcFontSetDestroy) \
    X(FcPatternBuild) X(FcPatternDestroy) X(FcPatternGetString) X(FcPatternGetInteger) \
    X(FcCharSetCreate) X(FcCharSetAddChar) X(FcCharSetHasChar) X(FcCharSetDestroy)
#define FREETYPE_FUNCTIONS(X) \
    X(FT_Init_FreeType) X(FT_New_Face) X(FT_Done_Face) X(FT_Set_Char_Size) X(FT_Get_Char_Index) \
    X(FT_Load_Glyph)
#define HARFBUZZ_FUNCTIONS(X) \
    X(hb_ft_font_create_referenced) X(hb_ft_font_changed) X(hb_buffer_create) X(hb_buffer_destroy) \
    X(hb_buffer_add_utf32) X(hb_buffer_set_direction) X(hb_buffer_guess_segment_properties) X(hb_shape) \
    X(hb_buffer_get_glyph_infos) X(hb_buffer_get_glyph_positions)
#define FRIBIDI_FUNCTIONS(X) \
    X(fribidi_log2vis)
/* clang-format on */

struct font_libraries {
    FONTCONFIG_FUNCTIONS(SHARED_FUNCTION_MEMBER)
    FREETYPE_FUNCTIONS(SHARED_FUNCTION_MEMBER)
    HARFBUZZ_FUNCTIONS(SHARED_FUNCTION_MEMBER)
    FRIBIDI_FUNCTIONS(SHARED_FUNCTION_MEMBER)
};

/* NULL if one is missing, which is logged once. */
const struct font_libraries *font_libraries(void);
