/* Why an army's text is refused. daemon/text/army_errors.h words it. */
#pragma once

/* A comment names the fields of the error that say more. */
enum army_fault {
    ARMY_OK,

    /* Something else stands there: `word`, which is empty at the end of the line. */
    ARMY_EXPECTED_LINE_START,
    ARMY_EXPECTED_KIND_LETTER,
    ARMY_EXPECTED_RANK_LETTER,
    ARMY_EXPECTED_ABILITY,
    ARMY_EXPECTED_ABILITY_BEFORE_ROUTE,
    ARMY_EXPECTED_ABILITY_END,
    ARMY_EXPECTED_ROUTE,
    ARMY_EXPECTED_DISTANCE,
    ARMY_EXPECTED_LEG,
    ARMY_EXPECTED_LEG_COLON,
    ARMY_EXPECTED_PATH_STEP,
    ARMY_EXPECTED_LEAP,
    ARMY_EXPECTED_HOUSE_PRICE,
    ARMY_EXPECTED_HOUSE_TEXT,

    ARMY_TEXT_TOO_LONG, /* number */
    ARMY_NO_HEADING,
    ARMY_SECOND_HEADING,
    ARMY_UNNAMED,
    ARMY_NAME_TOO_LONG, /* number */
    ARMY_KIND_UNNAMED,
    ARMY_KIND_NAME_TOO_LONG, /* number */
    ARMY_HOUSE_UNNAMED,
    ARMY_HOUSE_NAME_TOO_LONG, /* number */
    ARMY_TOO_MANY_KINDS,      /* number */
    ARMY_LETTER_X,
    ARMY_LETTER_TAKEN, /* name, letter */
    ARMY_NO_COLON,
    ARMY_MISSPELLED_ABILITY,   /* word, keyword */
    ARMY_MISSPELLED_DIRECTION, /* word, keyword */
    ARMY_ABILITY_AMONG_ROUTES, /* word */
    ARMY_ABILITY_TWICE,        /* name, keyword */
    ARMY_ROUTES_TWICE,         /* name, keyword */
    ARMY_PATH_TOO_LONG,        /* number */
    ARMY_PATH_LOOPS,
    ARMY_TOO_MANY_ROUTES, /* number */
    ARMY_TOO_MANY_HOUSE,  /* number */
    ARMY_HOUSE_TEXT_OPEN,
    ARMY_HOUSE_TEXT_TOO_LONG,  /* number */
    ARMY_DEFENSIVE_LEADER,     /* name */
    ARMY_ROOKIE_LEADER,        /* name */
    ARMY_ROOKIE_WITHOUT_MOVE,  /* name */
    ARMY_DEFENSIVE_CAPTURES,   /* name */
    ARMY_NOT_THE_ONLY_CAPTURE, /* name */
    ARMY_NO_RANK,              /* keyword */
    ARMY_SECOND_RANK,          /* keyword; number: the earlier line */
    ARMY_RANK_LENGTH,          /* keyword, number */
    ARMY_UNKNOWN_LETTER,       /* letter */
    ARMY_KIND_NOT_PLACED,      /* name, letter */
    ARMY_NO_LEADER,
    ARMY_TOO_MANY_LEADERS,   /* name, number */
    ARMY_TOO_MANY_DEFENSIVE, /* name, number */

    /* Only in the published notation. */
    ARMY_EXPECTED_PUBLISHED_ABILITY, /* word, in these four */
    ARMY_EXPECTED_PUBLISHED_ROUTE,
    ARMY_EXPECTED_PUBLISHED_DISTANCE,
    ARMY_EXPECTED_PUBLISHED_LEAP,
    ARMY_NO_PUBLISHED_HEADING,
    ARMY_COLON_IN_NAME,
    ARMY_BRACKETS,
    ARMY_ABILITY_BEFORE_KIND,
    ARMY_ABILITY_HAS_NO_TERMS, /* keyword */
    ARMY_DISTANCE_IN_DOUBT,    /* number */
    ARMY_ONLY_IN_PART,
    ARMY_HOUSE_FORM,
    ARMY_PIECE_COUNT,  /* number */
    ARMY_PLACED_AMISS, /* name, letter; number: how many the text says */
    ARMY_FAULT_COUNT,
};

enum { ARMY_WORD_SIZE = 32, ARMY_NAME_SIZE = 256 };

struct army_error {
    enum army_fault fault;
    int line;                  /* from 1, in the text as given; 0 if no one line is at fault */
    char word[ARMY_WORD_SIZE]; /* from the text, in lower case */
    char name[ARMY_NAME_SIZE]; /* of a kind */
    const char *keyword;       /* a constant word of the grammar, such as "move" or "front" */
    char letter;               /* of a kind */
    int number;                /* how many there are or, if there are too many to count, the limit */
};
