/* The scripts' sentences, worded by the same code and catalogue as chat's. */
#include <stdlib.h>

#include "common/language.h"
#include "daemon/web/page/wasm/call.h"

/* (code, a .mo file) */
PAGE_CALL(language)
{
    const char *code = take_text(call);
    struct problem problem;
    struct language *language = language_read(code, take_bytes(call), &problem);
    if (language)
        default_language_set(language);
    else
        put_error(call, problem.text);
}

/* A slot's name begins with '#' if its value is a number. */
static struct slot_value take_slot(struct call *call)
{
    const char *name = take_text(call), *value = take_text(call);
    if (*name == '#') return (struct slot_value)NUMBER(name + 1, strtoll(value, NULL, 10));
    return (struct slot_value)TEXT(name, value);
}

/* (context, template, plural, then a name and a value for each slot) */
PAGE_CALL(words)
{
    const char *context = take_text(call), *template = take_text(call), *plural = take_text(call);
    struct slot_value *values = arena_allocate(&call->arena, call->argument_count + 1, sizeof *values);
    for (size_t i = 0; call->arguments_taken < call->argument_count; i++)
        values[i] = take_slot(call);
    struct sentence sentence = {*context ? context : NULL, template, *plural ? plural : NULL, values};
    put_words(call, "text", unworded(&call->arena, &sentence));
}
