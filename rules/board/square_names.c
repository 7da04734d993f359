#include "rules/board/square_names.h"

#include "rules/board/board.h"

struct short_text square_text(int square)
{
    return (struct short_text){{(char)('a' + square_file(square)), (char)('1' + square_rank(square))}};
}

int square_parse(const char *text)
{
    int file = text[0] - (text[0] >= 'a' ? 'a' : 'A');
    if (file < 0 || file > 7 || text[1] < '1' || text[1] > '8') return NO_SQUARE;
    return square_at(file, text[1] - '1');
}
