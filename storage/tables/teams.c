#include "storage/tables/teams.h"

#include "storage/query.h"
#include "storage/tables/tournaments.h"

#define IS_MEMBER "role >= 2"
#define TEAMS                                                                                                \
    "SELECT number, name, is_open, (SELECT count(*) FROM team_member WHERE team_member.team = team.number "  \
    "AND " IS_MEMBER ") AS members FROM team WHERE community = $1 "

static struct team_rows teams_from(struct db *db, struct rows rows)
{
    struct team_rows teams = {arena_allocate(db_arena(db), rows.count, sizeof *teams.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        teams.items[i] = (struct team_row){row_integer(row, "number"), row_text(row, "name"),
                                           row_integer(row, "is_open"), (int)row_integer(row, "members")};
    }
    return teams;
}

struct team_rows teams_in(struct db *db, const char *community)
{
    return teams_from(db, QUERY(db, TEAMS "ORDER BY members DESC, number", as_text(community)));
}

bool team_of_member(struct db *db, const char *community, const char *person, struct team_row *team)
{
    struct team_rows found = teams_from(
        db,
        QUERY(db,
              TEAMS "AND number IN (SELECT its.team FROM team_member AS its WHERE person = $2 AND " IS_MEMBER
                    ")",
              as_text(community), as_text(person)));
    if (found.count > 0) *team = found.items[0];
    return found.count > 0;
}

struct team_rows teams_awaiting(struct db *db, const char *community, const char *person, int64_t since)
{
    return teams_from(
        db, QUERY(db,
                  TEAMS "AND number IN (SELECT its.team FROM team_member AS its WHERE person = $2 AND "
                        "NOT " IS_MEMBER " AND since >= $3) ORDER BY number",
                  as_text(community), as_text(person), as_integer(since)));
}

void team_add(struct db *db, const char *community, struct team_row *team)
{
    team->number = inserted_number(
        QUERY(db, "INSERT INTO team (community, name, is_open) VALUES ($1, $2, $3)" RETURNING_NUMBER,
              as_text(community), as_text(team->name), as_integer(team->is_open)));
}

void team_store(struct db *db, const struct team_row *team)
{
    QUERY(db, "UPDATE team SET is_open = $2, name = $3 WHERE number = $1", as_integer(team->number),
          as_integer(team->is_open), as_text(team->name));
}

void team_delete(struct db *db, int64_t team)
{
    QUERY(db, "DELETE FROM team_member WHERE team = $1", as_integer(team));
    QUERY(db, "DELETE FROM team WHERE number = $1", as_integer(team));
}

struct team_people team_people_of(struct db *db, int64_t team, int64_t since)
{
    struct rows rows =
        QUERY(db,
              "SELECT person, name, role, since FROM team_member WHERE team = $1 AND (" IS_MEMBER
              " OR since >= $2) ORDER BY role DESC, since, person",
              as_integer(team), as_integer(since));
    struct team_people people = {arena_allocate(db_arena(db), rows.count, sizeof *people.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        people.items[i] = (struct team_person){{row_text(row, "person"), row_text(row, "name")},
                                               (enum team_role)row_integer(row, "role"),
                                               row_integer(row, "since")};
    }
    return people;
}

void team_person_store(struct db *db, int64_t team, const struct team_person *person)
{
    QUERY(db,
          "INSERT INTO team_member (team, person, name, role, since) VALUES ($1, $2, $3, $4, $5) "
          "ON CONFLICT (team, person) DO UPDATE SET name = excluded.name, role = excluded.role, "
          "since = excluded.since",
          as_integer(team), as_text(person->person.id), as_text(person->person.name),
          as_integer(person->role), as_integer(person->since));
}

void team_person_drop(struct db *db, int64_t team, const char *person)
{
    QUERY(db, "DELETE FROM team_member WHERE team = $1 AND person = $2", as_integer(team), as_text(person));
}

void team_drop_lapsed(struct db *db, int64_t team, int64_t before)
{
    QUERY(db, "DELETE FROM team_member WHERE team = $1 AND NOT " IS_MEMBER " AND since < $2",
          as_integer(team), as_integer(before));
}

void teams_drop_awaiting(struct db *db, const char *community, const char *person)
{
    QUERY(db,
          "DELETE FROM team_member WHERE person = $2 AND NOT " IS_MEMBER
          " AND team IN (SELECT number FROM team WHERE community = $1)",
          as_text(community), as_text(person));
}

void teams_forget(struct db *db, const char *person)
{
    struct rows emptied =
        QUERY(db,
              "SELECT own.team FROM team_member AS own WHERE person = $1 AND NOT EXISTS (SELECT 1 "
              "FROM team_member WHERE team = own.team AND person <> $1 AND " IS_MEMBER ")",
              as_text(person));
    for (size_t i = 0; i < emptied.count; i++)
        team_delete(db, row_integer(row_of(emptied, i), "team"));
    QUERY(db, "DELETE FROM team_member WHERE person = $1", as_text(person));
}

void teams_delete_community(struct db *db, const char *community)
{
    QUERY(db, "DELETE FROM team_member WHERE team IN (SELECT number FROM team WHERE community = $1)",
          as_text(community));
    QUERY(db, "DELETE FROM team WHERE community = $1", as_text(community));
}

bool has_team_in_tournament(struct db *db, int64_t tournament, const char *person)
{
    return QUERY(db,
                 "SELECT 1 FROM tournament_act WHERE tournament = $1 AND author = $2 AND kind = 'enter-team' "
                 "UNION ALL "
                 "SELECT 1 FROM team_member JOIN team ON team.number = team_member.team WHERE person = $2 "
                 "AND " IS_MEMBER
                 " AND community = (SELECT community FROM tournament WHERE tournament.number = $1) "
                 "AND team.name IN (SELECT entrant.team FROM entrant WHERE entrant.tournament = $1)",
                 as_integer(tournament), as_text(person))
               .count > 0;
}

bool team_is_in_tournament(struct db *db, const char *community, const char *name)
{
    return QUERY(
               db,
               "SELECT 1 FROM tournament AS t WHERE community = $1 AND stage < $3 AND ((SELECT sum(CASE kind "
               "WHEN 'enter-team' THEN 1 WHEN 'withdraw-team' THEN -1 ELSE 0 END) FROM tournament_act WHERE "
               "tournament = t.number AND word_1 = $2) > 0 OR EXISTS (SELECT 1 FROM tournament_option AS o "
               "WHERE "
               "o.tournament = t.number AND o.name = 'challenged' AND o.value = $2))",
               as_text(community), as_text(name), as_integer(STAGE_COMPLETE))
               .count > 0;
}

struct tournament_numbers open_team_tournaments(struct db *db, const char *community)
{
    struct rows rows =
        QUERY(db,
              "SELECT number FROM tournament WHERE community = $1 AND stage = 0 AND EXISTS (SELECT 1 "
              "FROM tournament_act WHERE tournament_act.tournament = tournament.number AND kind = "
              "'enter-team') ORDER BY number",
              as_text(community));
    struct tournament_numbers found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items),
                                       rows.count};
    for (size_t i = 0; i < rows.count; i++)
        found.items[i] = row_integer(row_of(rows, i), "number");
    return found;
}
