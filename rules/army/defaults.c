#include "rules/army/defaults.h"

#include <ctype.h>

#include "common/strings.h"

enum { LEADER_FILE = 4 };

/* Gives the kind the first of `wanted` that is a letter and is free. */
static void offer_letters(struct kind_outline *kind, const char *wanted, bool taken[static 'Z' + 1])
{
    for (; *wanted && !kind->letter; wanted++) {
        int letter = toupper((unsigned char)*wanted);
        if (letter < 'A' || letter > 'Z' || taken[letter]) continue;
        kind->letter = (char)letter;
        taken[letter] = true;
    }
}

void choose_letters(struct kind_outline *kinds, size_t kind_count)
{
    static const char *const usual[][2] = {{"pawn", "P"}, {"knight", "N"}, {"bishop", "B"},
                                           {"rook", "R"}, {"queen", "Q"},  {"king", "K"}};
    bool taken['Z' + 1] = {['X'] = true};
    for (size_t i = 0; i < kind_count; i++)
        taken[(int)kinds[i].letter] = true;
    for (size_t i = 0; i < kind_count; i++)
        for (size_t j = 0; j < COUNT_OF(usual); j++)
            if (same_word(kinds[i].name, usual[j][0])) offer_letters(&kinds[i], usual[j][1], taken);
    for (size_t i = 0; i < kind_count; i++)
        offer_letters(&kinds[i], (char[]){kinds[i].name[0], '\0'}, taken);
    for (size_t i = 0; i < kind_count; i++) {
        offer_letters(&kinds[i], kinds[i].name, taken);
        offer_letters(&kinds[i], "ABCDEFGHIJKLMNOPQRSTUVWYZ", taken);
    }
}

/* Pairs stand on mirrored files, and the rest as near the middle as they can. */
static void fill_rank(char *rank, const struct kind_outline *kinds, int *left, size_t kind_count)
{
    /* The published order is Rook, Bishop, Knight. */
    static const int pair_files[] = {0, 2, 1, 3}, single_files[] = {3, 4, 2, 5, 1, 6, 0, 7};
    for (size_t i = 0; i < kind_count; i++) {
        for (size_t j = 0; j < COUNT_OF(pair_files) && left[i] >= 2; j++) {
            char *west = &rank[pair_files[j]], *east = &rank[ARMY_FILES - 1 - pair_files[j]];
            if (*west || *east) continue;
            *west = *east = kinds[i].letter;
            left[i] -= 2;
        }
    }
    for (size_t i = 0; i < kind_count; i++) {
        for (size_t j = 0; j < ARMY_FILES && left[i] > 0; j++) {
            if (rank[single_files[j]]) continue;
            rank[single_files[j]] = kinds[i].letter;
            left[i]--;
        }
    }
}

struct placement default_placement(const struct kind_outline *kinds, size_t kind_count)
{
    struct placement placement = {0};
    int front[ARMY_MAX_KINDS] = {0}, back[ARMY_MAX_KINDS] = {0}, room = ARMY_FILES;
    for (size_t i = 0; i < kind_count; i++) {
        back[i] = kinds[i].count;
        if (!kinds[i].leader || placement.back[LEADER_FILE]) continue;
        placement.back[LEADER_FILE] = kinds[i].letter;
        back[i]--;
    }
    /* The most numerous kinds go in front. */
    for (int count = ARMY_PIECES; count > 0; count--) {
        for (size_t i = 0; i < kind_count; i++) {
            if (kinds[i].count != count) continue;
            front[i] = back[i] < room ? back[i] : room;
            back[i] -= front[i];
            room -= front[i];
        }
    }
    fill_rank(placement.front, kinds, front, kind_count);
    fill_rank(placement.back, kinds, back, kind_count);
    return placement;
}
