/* A community's teams, their members, and those who may become members. */
#pragma once

#include "storage/tables/games.h"

/* These numbers are stored. Someone who is invited, or has applied, is not yet a member. */
enum team_role { ROLE_APPLICANT = 0, ROLE_INVITED = 1, ROLE_MEMBER = 2, ROLE_CAPTAIN = 3 };

struct team_row {
    int64_t number;
    const char *name;
    bool is_open; /* anyone may join without the captain's consent */
    int members;  /* read, and not stored */
};

struct team_rows {
    struct team_row *items;
    size_t count;
};

/* The largest first. */
struct team_rows teams_in(struct db *db, const char *community);
/* The team of which that person is a member there. */
bool team_of_member(struct db *db, const char *community, const char *person, struct team_row *team);
/* Those that have invited that person, or to which they have applied, since that date. */
struct team_rows teams_awaiting(struct db *db, const char *community, const char *person, int64_t since);
/* Sets its number. */
void team_add(struct db *db, const char *community, struct team_row *team);
/* Its name, and whether it is open. */
void team_store(struct db *db, const struct team_row *team);
void team_delete(struct db *db, int64_t team);

struct team_person {
    struct person person;
    enum team_role role;
    int64_t since; /* a date */
};

struct team_people {
    struct team_person *items;
    size_t count;
};

/* By falling role, and then the longest-standing first. The first is the captain, even with ROLE_MEMBER: that
 * is how a team passes on when its captain goes. Invitations and applications before `since` are left out. */
struct team_people team_people_of(struct db *db, int64_t team, int64_t since);
void team_person_store(struct db *db, int64_t team, const struct team_person *person);
void team_person_drop(struct db *db, int64_t team, const char *person);
/* Deletes invitations and applications: a team's from before a date, or all of a person's there. */
void team_drop_lapsed(struct db *db, int64_t team, int64_t before);
void teams_drop_awaiting(struct db *db, const char *community, const char *person);

/* A team that is left with no member is deleted. */
void teams_forget(struct db *db, const char *person);
void teams_delete_community(struct db *db, const char *community);

/* Whether they have entered a team in that tournament, or are a member of one that has a player in it. */
bool has_team_in_tournament(struct db *db, int64_t tournament, const char *person);

/* Whether a team of that name is entered in, or challenged to, one of the community's that is not over. */
bool team_is_in_tournament(struct db *db, const char *community, const char *name);

struct tournament_numbers {
    int64_t *items;
    size_t count;
};

/* The community's tournaments that have not started, and in which a team has been entered. */
struct tournament_numbers open_team_tournaments(struct db *db, const char *community);
