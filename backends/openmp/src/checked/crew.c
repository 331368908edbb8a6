/* Teams of several members. A crew of threads plays a span of the teams, one thread for each lane of each member. They
   take turns, so that a missing barrier has the same effect in every run, and a turn lasts until a barrier or the end
   of a round of teams, so that kernels without barriers pay for few changes of thread. The first member runs all items
   of the reductions and scans, and logs their results for the others.

   A member has one lane or two. The second has the next turn, and so trails the first, whose vector reductions and
   scans it reads from a log of the pair's. At a vector barrier the first lends it the baton to catch up. */
#define _GNU_SOURCE
#include "../scratch.h"
#include "checked.h"

#include <teff/openmp/checked_team.h>

#include <semaphore.h>

enum {
  MOST_TURNS = 64,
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

typedef struct {
  _Alignas(128) char bytes[LOG_BYTES + sizeof(log_entry) + TEFF_IMPL_BLOCK_VALUE_BYTES];
  char broadcast[TEFF_IMPL_BLOCK_VALUE_BYTES];
  size_t logged;
  teff_index waits_in; /* in a pair's: where the first lane is at a vector barrier, or ROUND_OVER */
} logbook;

/* Any pairs' logs follow, and then the scratch of a round's teams. */
typedef struct {
  logbook log;
  sem_t batons[MOST_TURNS];
  teff_index stops[MOST_TURNS]; /* where each turn has ended: in the team at this position, or ROUND_OVER */
  bool round_over;              /* for all */
} crew;

/* A thread's place among the members, or among its member's lanes. */
typedef struct {
  logbook *log; /* NULL if it is alone there */
  bool writes;
  size_t read;
} circle;

static _Thread_local struct {
  const teff_impl_crews *job;
  crew *crew;
  int turn, turns, lanes;
  teff_index position; /* of the current team */
  teff_impl_span round, left;
  circle at[2];
  bool apart;
} me;

static const char *const unequal[] = {
    "the members do not all make the same reductions and scans in team",
    "a member's lanes do not all make the same vector loops, reductions and scans in team"};

static size_t with_poison(size_t bytes) { return bytes ? teff_impl_scratch_round(bytes + 16, 1) : 0; }

static size_t crew_head(const teff_impl_crews *job) {
  return sizeof(crew) + (job->lanes > 1 ? (size_t)job->members * sizeof(logbook) : 0);
}

static void choose_shape(teff_impl_crews *job, const teff_range1 *range) {
  job->members = teff_impl_checked_settings()->team_size;
  job->lanes = job->members > 1 && range->has_vector_length && range->vector_length > 1 ? 2 : 1;
  while (job->members * job->lanes > MOST_TURNS || (range->has_team_size && job->members / 2 >= range->team_size))
    job->members /= 2;
  const int turns = job->members * job->lanes;
  job->threads = omp_get_max_threads() > turns ? omp_get_max_threads() : turns;
  job->spins = job->threads <= omp_get_num_procs() ? SPINS : 0;
}

teff_status teff_impl_crews_plan(teff_impl_crews *job, const teff_impl_record *record, teff_impl_room *room) {
  teff_impl_loop_plan(&job->loop, &record->launch);
  const teff_range1 *const range = record->launch.ranges;
  job->begin = range->begin;
  choose_shape(job, range);

  job->scratch = range->scratch;
  job->large_scratch = range->large_scratch;
  job->large_at = with_poison(job->scratch);
  job->stride = job->large_at + with_poison(job->large_scratch);
  job->round = teff_impl_lesser(ROUND_TEAMS, job->stride ? (teff_index)(ROUND_SCRATCH / job->stride) : ROUND_TEAMS);
  job->round += job->round == 0;
  job->crew_bytes = crew_head(job) + (size_t)job->round * job->stride;

  const int turns = job->members * job->lanes, crews = job->threads / turns;
  const size_t size = record->result ? record->kernel->value_bytes : 0;
  const size_t values_at = teff_impl_scratch_round((size_t)crews * job->crew_bytes, size);
  job->nodes.count = size ? job->loop.box.count : 0;
  if (job->nodes.count > (teff_index)1 << 40)
    return teff_impl_launch_error(&record->launch, TEFF_ERROR_MEMORY, "no memory for the teams' values");
  const teff_status status =
      teff_impl_scratch(&record->launch, room, values_at + (size_t)job->nodes.count * size, &job->memory);
  if (status) return status;
  job->nodes.values = job->memory + values_at;
  for (int n = 0; n < crews; n++) {
    crew *const fresh = (crew *)(job->memory + (size_t)n * job->crew_bytes);
    for (int turn = 0; turn < turns; turn++) sem_init(&fresh->batons[turn], 0, turn == 0);
  }
  return TEFF_OK;
}

static teff_index index_at(teff_index position) {
  const teff_impl_loop *const loop = &me.job->loop;
  return me.job->begin + (loop->shuffle ? teff_impl_shuffled(loop->shuffle, loop->box.count, position) : position);
}

static unsigned char *scratch_at(teff_index position) {
  return (unsigned char *)me.crew + crew_head(me.job) + (size_t)(position - me.round.first) * me.job->stride;
}

static void fail(const char *text, teff_index position) {
  teff_impl_fail_on_host((*teff_impl_current_launch())->kernel, text, teff_impl_signed(index_at(position)));
}

static void open_log(teff_impl_crew_level level) {
  circle *const mine = &me.at[level];
  mine->read = 0;
  if (!mine->log || !mine->writes) return;
  mine->log->logged = 0;
  mine->log->waits_in = ROUND_OVER;
}

static void close_log(teff_impl_crew_level level) {
  const circle *const mine = &me.at[level];
  if (!mine->log || mine->read >= mine->log->logged) return;
  log_entry skipped;
  memcpy(&skipped, mine->log->bytes + mine->read, sizeof skipped);
  fail(unequal[level], skipped.position);
}

static void give_baton(int turn) { sem_post(&me.crew->batons[turn % me.turns]); }

static void take_baton(void) {
  sem_t *const baton = &me.crew->batons[me.turn];
  for (int tries = 0; tries < me.job->spins ? sem_trywait(baton) : sem_wait(baton);) tries++;
  open_log(TEFF_IMPL_LANES);
}

static teff_index earlier(teff_index a, teff_index b) { return a == ROUND_OVER || (b != ROUND_OVER && b < a) ? b : a; }

/* The second lane has come to a vector barrier in the team at `stop`, or else to the end of its turn. */
static void answer_first_lane(teff_index stop) {
  const logbook *const log = me.at[TEFF_IMPL_LANES].log;
  if (log->waits_in != stop)
    fail("only some of a member's lanes reach a vector barrier or broadcast in team", earlier(log->waits_in, stop));
  if (log->waits_in == ROUND_OVER) return;
  close_log(TEFF_IMPL_LANES);
  give_baton(me.turn - 1);
  take_baton();
}

static void meet_other_lane(void) {
  const circle *const pair = &me.at[TEFF_IMPL_LANES];
  if (pair->writes) {
    pair->log->waits_in = me.position;
    give_baton(me.turn + 1);
    take_baton();
  } else {
    answer_first_lane(me.position);
  }
}

static void end_turn(teff_index stop) {
  const circle *const pair = &me.at[TEFF_IMPL_LANES];
  while (!pair->writes && pair->log->waits_in != ROUND_OVER) answer_first_lane(ROUND_OVER);
  crew *const mine = me.crew;
  mine->stops[me.turn] = stop;
  if (stop != mine->stops[0]) fail("only some members reach a barrier in team", earlier(stop, mine->stops[0]));
  close_log(TEFF_IMPL_LANES);
  close_log(TEFF_IMPL_MEMBERS);
  if (me.turn == me.turns - 1) {
    mine->round_over = true;
    for (int turn = 0; turn < me.turns; turn++) mine->round_over &= mine->stops[turn] == ROUND_OVER;
  }
  give_baton(me.turn + 1);
  take_baton();
  open_log(TEFF_IMPL_MEMBERS);
}

static void meet(teff_impl_crew_level level) {
  if (level == TEFF_IMPL_LANES)
    meet_other_lane();
  else
    end_turn(me.position);
}

/* Whether the thread can act with the others, and has any. */
static bool has_company(teff_impl_crew_level level) {
  if (me.apart)
    fail("a barrier, broadcast, reduction, scan or vector loop is inside a vector loop, reduction or scan in team",
         me.position);
  return !me.apart && me.at[level].log;
}

void teff_impl_crew_barrier(teff_impl_crew_level level) {
  if (has_company(level)) meet(level);
}

void teff_impl_crew_broadcast(teff_impl_crew_level level, void *value, size_t size, bool is_source) {
  if (!has_company(level)) return;
  char *const posted = me.at[level].log->broadcast;
  if (is_source) memcpy(posted, value, size);
  meet(level);
  memcpy(value, posted, size);
  meet(level);
}

/* The region may have fewer threads than were asked for. */
void teff_impl_join_crew(const teff_impl_crews *job) {
  const int thread = omp_get_thread_num(), threads = omp_get_num_threads();
  me.job = job;
  for (me.turns = job->members * job->lanes; me.turns > threads;) me.turns /= 2;
  me.lanes = me.turns > 1 ? job->lanes : 1;
  const int crews = job->threads / (job->members * job->lanes), number = thread / me.turns;
  const int playing = (int)teff_impl_lesser(threads / me.turns, crews);
  me.turn = thread % me.turns;
  me.left = number < playing ? teff_impl_share(job->loop.box.count, number, playing) : (teff_impl_span){0, 0};
  me.round = (teff_impl_span){me.left.first, me.left.first};
  me.position = me.left.first - 1;
  me.apart = false;
  if (me.left.first == me.left.last) return;
  me.crew = (crew *)(job->memory + (size_t)number * job->crew_bytes);
  me.at[TEFF_IMPL_MEMBERS] = (circle){me.turns > 1 ? &me.crew->log : NULL, me.turn == 0, 0};
  me.at[TEFF_IMPL_LANES] =
      (circle){me.lanes > 1 ? (logbook *)(me.crew + 1) + me.turn / 2 : NULL, me.turn % me.lanes == 0, 0};
  take_baton();
  open_log(TEFF_IMPL_MEMBERS);
}

static void check_poison(teff_index position, size_t from, size_t to, const char *complaint) {
  for (size_t b = from; b < to; b++)
    if (scratch_at(position)[b] != TEFF_IMPL_POISON) fail(complaint, position);
}

static void end_round(void) {
  const teff_impl_crews *const job = me.job;
  do end_turn(ROUND_OVER);
  while (!me.crew->round_over);
  for (teff_index position = me.round.first; me.turn == 0 && position < me.round.last; position++) {
    check_poison(position, job->scratch, job->large_at, "there was a write past the scratch of team");
    check_poison(position, job->large_at + job->large_scratch, job->stride,
                 "there was a write past the large scratch of team");
  }
  if (me.left.first == me.left.last) give_baton(me.turn + 1);
}

bool teff_impl_next_team(teff_team *team) {
  const teff_impl_crews *const job = me.job;
  if (++me.position == me.round.last) {
    if (me.round.first < me.round.last) end_round();
    if (me.left.first == me.left.last) return false;
    me.round = (teff_impl_span){me.left.first, teff_impl_lesser(me.left.first + job->round, me.left.last)};
    me.left.first = me.round.last;
    if (me.turn == 0)
      memset(scratch_at(me.round.first), TEFF_IMPL_POISON, (size_t)(me.round.last - me.round.first) * job->stride);
  }
  /* The leader goes neither first nor last, and every other team goes in the opposite order. */
  const teff_index index = index_at(me.position);
  const int turn = ((uint64_t)index + job->loop.shuffle) % 2 ? me.turns - 1 - me.turn : me.turn;
  const int members = me.turns / me.lanes, rank = turn / me.lanes ^ members / 2;
  unsigned char *const scratch = scratch_at(me.position);
  *team = (teff_team){.impl_index = index,
                      .impl_scratch = job->scratch ? scratch : NULL,
                      .impl_large_scratch = job->large_scratch ? scratch + job->large_at : NULL,
                      .impl_rank = rank,
                      .impl_size = members,
                      .impl_thread = rank * me.lanes + turn % me.lanes,
                      .impl_lanes = me.lanes};
  return true;
}

teff_impl_team_items teff_impl_crew_items(teff_impl_crew_level level, teff_impl_team_items items) {
  has_company(level);
  me.apart = level == TEFF_IMPL_LANES;
  if (level == TEFF_IMPL_LANES ? !me.at[level].writes : me.turn >= me.lanes) items.count = 0;
  return items;
}

void teff_impl_crew_unite_lanes(void) { me.apart = false; }

bool teff_impl_crew_lanes_are_apart(void) { return me.apart; }

void teff_impl_crew_share(teff_impl_crew_level level, teff_impl_team_items items, void *value, size_t size) {
  if (size) me.apart = false;
  if (!has_company(level)) return;
  circle *const mine = &me.at[level];
  logbook *const log = mine->log;
  const log_entry entry = {me.position, items, size};
  char *const place = log->bytes + mine->read;
  if (mine->writes) {
    memcpy(place, &entry, sizeof entry);
    memcpy(place + sizeof entry, value, size);
    log->logged += sizeof entry + size;
  } else if (mine->read < log->logged && memcmp(place, &entry, sizeof entry) == 0) {
    memcpy(value, place + sizeof entry, size);
  } else {
    log_entry other = entry;
    if (mine->read < log->logged) memcpy(&other, place, sizeof other);
    fail(unequal[level], teff_impl_lesser(other.position, me.position));
    return;
  }
  mine->read += sizeof entry + size;
  if (mine->read >= LOG_BYTES) meet(level);
}

void teff_impl_crew_contribute(teff_team team, const void *value, size_t size) {
  if (team.impl_thread == 0)
    memcpy(me.job->nodes.values + (size_t)(team.impl_index - me.job->begin) * size, value, size);
}
