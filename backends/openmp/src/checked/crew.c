/* Teams of several members. A crew of threads plays a span of the teams, one thread for each member. They take turns,
   so that a missing barrier has the same effect in every run, and a turn lasts until a barrier or the end of a round
   of teams, so that kernels without barriers pay for few changes of thread. The first thread runs all items of the
   reductions and scans, and logs their results for the others. */
#define _GNU_SOURCE
#include "../scratch.h"
#include "checked.h"

#include <teff/core/reducer.h>
#include <teff/openmp/checked_team.h>

#include <semaphore.h>

enum {
  MOST_MEMBERS = 64,
  ROUND_TEAMS = 1024,
  ROUND_SCRATCH = 256 * 1024,
  LOG_BYTES = 64 * 1024,
  SPINS = 20000,
  ROUND_OVER = -1
};

typedef struct {
  teff_index position;
  teff_impl_team_items items;
  size_t size;
} log_entry;

/* The scratch of a round's teams follows. */
typedef struct {
  _Alignas(128) char log[LOG_BYTES + sizeof(log_entry) + TEFF_IMPL_MAX_VALUE_BYTES];
  sem_t batons[MOST_MEMBERS];
  teff_index stops[MOST_MEMBERS]; /* where each turn has ended: in the team at this position, or ROUND_OVER */
  bool round_over;                /* for all */
  size_t logged;
} crew;

static _Thread_local struct {
  const teff_impl_crews *job;
  crew *crew;
  int turn, members;
  teff_index position; /* of the current team */
  teff_impl_span round, left;
  size_t read; /* of the log */
  teff_impl_team_items items;
} me;

teff_status teff_impl_crews_plan(teff_impl_crews *job, const teff_impl_launch *launch, teff_impl_room *room) {
  teff_status status = teff_impl_loop_plan(&job->loop, launch);
  if (!status) status = teff_impl_check_team_options(launch);
  if (status) return status;
  const teff_range1 *const range = launch->ranges;
  job->members = teff_impl_checked_settings()->team_size;
  while (range->has_team_size && job->members / 2 >= range->team_size) job->members /= 2;
  job->threads = omp_get_max_threads() > job->members ? omp_get_max_threads() : job->members;
  job->spins = job->threads <= omp_get_num_procs() ? SPINS : 0;

  /* Some poison always follows a team's scratch, to show a write past it. */
  job->scratch = range->scratch;
  job->stride = job->scratch ? teff_impl_scratch_round(job->scratch + 16, 1) : 0;
  job->round = teff_impl_lesser(ROUND_TEAMS, job->stride ? (teff_index)(ROUND_SCRATCH / job->stride) : ROUND_TEAMS);
  job->crew_bytes = sizeof(crew) + (size_t)job->round * job->stride;
  const int crews = job->threads / job->members;
  status = teff_impl_scratch(launch, room, (size_t)crews * job->crew_bytes, &job->memory);
  for (int n = 0; !status && n < crews; n++) {
    crew *const fresh = (crew *)(job->memory + (size_t)n * job->crew_bytes);
    for (int turn = 0; turn < job->members; turn++) sem_init(&fresh->batons[turn], 0, turn == 0);
  }
  return status;
}

static teff_index index_at(teff_index position) {
  const teff_impl_loop *const loop = &me.job->loop;
  return loop->box.begin[2] + (loop->shuffle ? teff_impl_shuffled(loop->shuffle, loop->box.count, position) : position);
}

static unsigned char *scratch_at(teff_index position) {
  return (unsigned char *)(me.crew + 1) + (size_t)(position - me.round.first) * me.job->stride;
}

static void fail(const char *text, teff_index position) {
  teff_impl_fail_on_host((*teff_impl_current_launch())->kernel, text, teff_impl_signed(index_at(position)));
}

static void give_baton(void) { sem_post(&me.crew->batons[(me.turn + 1) % me.members]); }

static void take_baton(void) {
  sem_t *const baton = &me.crew->batons[me.turn];
  for (int tries = 0; tries < me.job->spins ? sem_trywait(baton) : sem_wait(baton);) tries++;
  me.read = 0;
  if (me.turn == 0) me.crew->logged = 0;
}

static void end_turn(teff_index stop) {
  crew *const mine = me.crew;
  mine->stops[me.turn] = stop;
  const teff_index lead = mine->stops[0];
  if (stop != lead)
    fail("only some members reach a barrier in team",
         stop == ROUND_OVER || (lead != ROUND_OVER && lead < stop) ? lead : stop);
  if (me.read < mine->logged) {
    log_entry skipped;
    memcpy(&skipped, mine->log + me.read, sizeof skipped);
    fail("the members do not all make the same reductions and scans in team", skipped.position);
  }
  if (me.turn == me.members - 1) {
    mine->round_over = true;
    for (int turn = 0; turn < me.members; turn++) mine->round_over &= mine->stops[turn] == ROUND_OVER;
  }
  give_baton();
  take_baton();
}

void teff_impl_crew_barrier(void) {
  if (me.members > 1) end_turn(me.position);
}

/* The region may have fewer threads than were asked for. */
void teff_impl_join_crew(const teff_impl_crews *job) {
  const int thread = omp_get_thread_num(), threads = omp_get_num_threads();
  me.job = job;
  for (me.members = job->members; me.members > threads;) me.members /= 2;
  const int crews = threads / me.members, number = thread / me.members;
  me.turn = thread % me.members;
  me.left = number < crews ? teff_impl_share(job->loop.box.count, number, crews) : (teff_impl_span){0, 0};
  me.round = (teff_impl_span){me.left.first, me.left.first};
  me.position = me.left.first - 1;
  if (me.left.first == me.left.last) return;
  me.crew = (crew *)(job->memory + (size_t)number * job->crew_bytes);
  take_baton();
}

static void end_round(void) {
  do end_turn(ROUND_OVER);
  while (!me.crew->round_over);
  for (teff_index position = me.round.first; me.turn == 0 && position < me.round.last; position++)
    for (size_t b = me.job->scratch; b < me.job->stride; b++)
      if (scratch_at(position)[b] != TEFF_IMPL_POISON) fail("there was a write past the scratch of team", position);
  if (me.left.first == me.left.last) give_baton();
}

bool teff_impl_next_team(teff_team *team) {
  if (++me.position == me.round.last) {
    if (me.round.first < me.round.last) end_round();
    if (me.left.first == me.left.last) return false;
    me.round = (teff_impl_span){me.left.first, teff_impl_lesser(me.left.first + me.job->round, me.left.last)};
    me.left.first = me.round.last;
    if (me.turn == 0)
      memset(scratch_at(me.round.first), TEFF_IMPL_POISON, (size_t)(me.round.last - me.round.first) * me.job->stride);
  }
  /* The leader goes neither first nor last, and every other team goes in the opposite order. */
  const teff_index index = index_at(me.position);
  const int turn = ((uint64_t)index + me.job->loop.shuffle) % 2 ? me.members - 1 - me.turn : me.turn;
  *team = (teff_team){index, me.job->stride ? scratch_at(me.position) : NULL, turn ^ me.members / 2, me.members};
  return true;
}

teff_impl_team_items teff_impl_crew_items(teff_impl_team_items items) {
  me.items = items;
  if (me.turn > 0) items.count = 0;
  return items;
}

void teff_impl_crew_share(void *value, size_t size) {
  if (me.members == 1) return;
  const log_entry entry = {me.position, me.items, size};
  char *const place = me.crew->log + me.read;
  if (me.turn == 0) {
    memcpy(place, &entry, sizeof entry);
    memcpy(place + sizeof entry, value, size);
    me.crew->logged += sizeof entry + size;
  } else if (me.read < me.crew->logged && memcmp(place, &entry, sizeof entry) == 0) {
    memcpy(value, place + sizeof entry, size);
  } else {
    log_entry other = entry;
    if (me.read < me.crew->logged) memcpy(&other, place, sizeof other);
    fail("the members do not all make the same reductions and scans in team",
         teff_impl_lesser(other.position, me.position));
    return;
  }
  me.read += sizeof entry + size;
  if (me.read >= LOG_BYTES) end_turn(me.position);
}
