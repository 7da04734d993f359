/* How sentence.c stores a sentence in styled text, for wording.c to read:
 *
 *     BEGIN [context CONTEXT] template [PLURAL template] (VALUE kind name "=" styled text)... END
 *
 * A list's items each begin with ITEM. A message may be stored before it is worded, so these keep their
 * values. */
#pragma once

enum sentence_mark {
    SENTENCE_BEGIN = 0x0E,
    SENTENCE_END = 0x0F,
    SENTENCE_VALUE = 0x10,
    SENTENCE_ITEM = 0x11,
    SENTENCE_CONTEXT = 0x12,
    SENTENCE_PLURAL = 0x13,
};

enum value_kind {
    VALUE_STYLED = 's',
    VALUE_NUMBER = '#',
    VALUE_DECIMAL = '.',
    VALUE_MOVES = 'm',
    VALUE_ALL_OF = '&',
    VALUE_ONE_OF = '|',
    VALUE_SERIES = ',',
};
