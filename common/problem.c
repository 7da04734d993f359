#include "common/problem.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/utf8.h"

bool problem_set(struct problem *problem, const char *format, ...)
{
    char text[sizeof problem->text + 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    utf8_copy(problem->text, sizeof problem->text, text);
    return false;
}
