/* The orders of docs/reference/teams.md, replayed serially. This shares no code with the library. */
#ifndef TEFF_TESTS_TEAM_REPLAY_H
#define TEFF_TESTS_TEAM_REPLAY_H

#include "../core/replay.h"

#ifdef __cplusplus
extern "C" {
#endif

/* All take the `count` items from `begin`. */
void replay_team_reduce(replay_ops ops, int64_t begin, int64_t count, void *result);
void replay_vector_reduce(replay_ops ops, int64_t begin, int64_t count, void *result);

/* Here an item is a team. */
void replay_league(replay_ops ops, int64_t begin, int64_t count, void *result);

/* Writes `count` exclusive prefixes, and the total after them. */
void replay_team_scan(replay_ops ops, int64_t begin, int64_t count, void *prefixes);

#ifdef __cplusplus
}
#endif

#endif
