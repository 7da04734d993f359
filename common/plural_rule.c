#include "common/plural_rule.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/strings.h"

enum { DEEPEST_NESTING = 64 };

struct reader {
    const char *at;
    uint64_t count;
    int depth;
    bool is_malformed;
};

enum operation { OR, AND, EQUAL, UNEQUAL, AT_MOST, AT_LEAST, LESS, MORE, PLUS, MINUS, TIMES, OVER, MODULO };

/* A sign comes before any shorter one that it begins with. */
static const struct {
    const char *sign;
    int precedence;
} operations[] = {
    [OR] = {"||", 1},      [AND] = {"&&", 2},      [EQUAL] = {"==", 3}, [UNEQUAL] = {"!=", 3},
    [AT_MOST] = {"<=", 4}, [AT_LEAST] = {">=", 4}, [LESS] = {"<", 4},   [MORE] = {">", 4},
    [PLUS] = {"+", 5},     [MINUS] = {"-", 5},     [TIMES] = {"*", 6},  [OVER] = {"/", 6},
    [MODULO] = {"%", 6},
};

static uint64_t operate(enum operation operation, uint64_t a, uint64_t b)
{
    switch (operation) {
    case OR: return a || b;
    case AND: return a && b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case LESS: return a < b;
    case MORE: return a > b;
    case PLUS: return a + b;
    case MINUS: return a - b;
    case TIMES: return a * b;
    case OVER: return b ? a / b : 0;
    case MODULO: return b ? a % b : 0;
    }
    return 0;
}

static bool take(struct reader *reader, const char *sign)
{
    reader->at += strspn(reader->at, " \t");
    const char *rest = after_prefix(reader->at, sign);
    if (rest) reader->at = rest;
    return rest;
}

static uint64_t read_condition(struct reader *reader);

static uint64_t read_operand(struct reader *reader)
{
    int negations = 0;
    while (take(reader, "!"))
        negations++;
    uint64_t value = 0;
    if (take(reader, "n")) {
        value = reader->count;
    } else if (take(reader, "(")) {
        value = read_condition(reader);
        reader->is_malformed |= !take(reader, ")");
    } else if (isdigit((unsigned char)*reader->at)) {
        char *end;
        value = strtoull(reader->at, &end, 10);
        reader->at = end;
    } else {
        reader->is_malformed = true;
    }
    while (negations-- > 0)
        value = !value;
    return value;
}

static uint64_t read_operations(struct reader *reader, int least_precedence)
{
    uint64_t value = read_operand(reader);
    for (size_t i = 0; i < COUNT_OF(operations) && !reader->is_malformed;) {
        if (operations[i].precedence < least_precedence || !take(reader, operations[i].sign)) {
            i++;
            continue;
        }
        value = operate((enum operation)i, value, read_operations(reader, operations[i].precedence + 1));
        i = 0;
    }
    return value;
}

static uint64_t read_condition(struct reader *reader)
{
    reader->is_malformed |= reader->depth == DEEPEST_NESTING;
    if (reader->is_malformed) return 0;
    reader->depth++;
    uint64_t value = read_operations(reader, 1);
    if (take(reader, "?")) {
        uint64_t if_true = read_condition(reader);
        reader->is_malformed |= !take(reader, ":");
        uint64_t if_false = read_condition(reader);
        value = value ? if_true : if_false;
    }
    reader->depth--;
    return value;
}

bool plural_rule_apply(const char *rule, uint64_t count, uint64_t *form)
{
    struct reader reader = {.at = rule, .count = count};
    *form = read_condition(&reader);
    return !reader.is_malformed && strchr(";\n", *reader.at);
}
