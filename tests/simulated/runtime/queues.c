/* Work runs only when it is needed, so that a missing wait shows. */
#include "rig.h"

TEST(a_wait_runs_its_stream_and_what_that_follows_and_no_more) {
  assert_done(append(first, number, 1));
  assert_done(follow(second, first));
  assert_done(append(first, number, 4));
  assert_done(append(second, number, 2));
  assert_done(append(second, number, 3));
  ck_assert_uint_eq(*number, 0);
  assert_done(simStreamSynchronize(second));
  ck_assert_uint_eq(*number, 123);
  assert_done(simStreamSynchronize(first));
  ck_assert_uint_eq(*number, 1234);
}

/* Which of 64 pairs of launches on two streams ran in the order of their submission. */
static uint64_t in_order(uint64_t seed, bool waits) {
  uint64_t pairs = 0;
  simSetSeed(seed);
  for (int pair = 0; pair < 64; pair++) {
    *number = 0;
    assert_done(append(first, number, 1));
    if (waits) assert_done(follow(second, first));
    assert_done(append(second, number, 2));
    assert_done(simDeviceSynchronize());
    ck_assert(*number == 12 || *number == 21);
    pairs |= (uint64_t)(*number == 12) << pair;
  }
  return pairs;
}

TEST(streams_without_a_wait_mostly_run_backwards_as_the_seed_says) {
  const uint64_t pairs = in_order(1, false);
  ck_assert(pairs && __builtin_popcountll(pairs) < 20);
  ck_assert_uint_eq(in_order(1, false), pairs);
  ck_assert_uint_ne(in_order(2, false), pairs);
  ck_assert_uint_eq(in_order(1, true), UINT64_MAX);
}

TEST(the_first_query_runs_nothing_and_the_second_runs_enough) {
  simEvent_t event;
  assert_done(simEventCreateWithFlags(&event, simEventDisableTiming));
  assert_done(simEventQuery(event));
  assert_done(simStreamQuery(first));
  assert_done(append(first, number, 1));
  assert_done(simEventRecord(event, first));
  assert_done(append(first, number, 2));
  assert_sim(simEventQuery(event), simErrorNotReady);
  assert_sim(simStreamQuery(first), simErrorNotReady);
  ck_assert_uint_eq(*number, 0);
  assert_done(simEventQuery(event));
  ck_assert_uint_eq(*number, 1);
  assert_done(simStreamQuery(first));
  ck_assert_uint_eq(*number, 12);
  assert_done(append(first, number, 3));
  assert_done(simEventRecord(event, first));
  assert_sim(simEventQuery(event), simErrorNotReady);
  assert_done(simEventSynchronize(event));
  ck_assert_uint_eq(*number, 123);
  assert_done(simEventDestroy(event));
}

TEST(a_copy_uses_pageable_memory_during_the_call_and_pinned_memory_later) {
  uint64_t *const device = new_number(), pageable = 5;
  assert_done(simMemcpyAsync(device, &pageable, sizeof pageable, simMemcpyDefault, first));
  pageable = 6;
  assert_done(simMemcpyAsync(number, device, sizeof *number, simMemcpyDefault, first));
  ck_assert_uint_eq(read_number(device, second), 0);
  ck_assert_uint_eq(*number, 0);
  ck_assert_uint_eq(read_number(device, first), 5);
  ck_assert_uint_eq(*number, 5);

  assert_done(simMemcpyAsync(device, number, sizeof *number, simMemcpyDefault, first));
  *number = 7;
  ck_assert_uint_eq(read_number(device, first), 7);
  assert_done(simMemcpyAsync(number, &pageable, sizeof *number, simMemcpyDefault, first));
  ck_assert_uint_eq(*number, 6);

  assert_done(simMemsetAsync(number, 0, sizeof *number, first));
  ck_assert_uint_eq(*number, 6);
  assert_sim(simMemcpyAsync(device, number, sizeof *number + 1, simMemcpyDefault, first), simErrorInvalidValue);
  assert_done(simFree(device));
  ck_assert_uint_eq(*number, 0);
}

TEST(a_full_queue_runs_its_oldest_work) {
  uint64_t *const other = new_number();
  assert_done(append(first, number, 1));
  for (int n = 0; n < 1100; n++) {
    if (n == 900) ck_assert_uint_eq(*number, 0);
    assert_done(n == 900 ? append(first, number, 2) : append(first, other, 0));
  }
  ck_assert_uint_eq(*number, 1);
  assert_done(simFree(other));
}

TEST(a_destroyed_stream_keeps_its_work_and_takes_no_more) {
  simStream_t brief;
  assert_done(simStreamCreateWithFlags(&brief, simStreamNonBlocking));
  assert_done(append(brief, number, 1));
  assert_done(follow(first, brief));
  assert_done(simStreamDestroy(brief));
  assert_refused(append(brief, number, 2), simErrorInvalidResourceHandle, "there is no stream at");
  ck_assert_uint_eq(*number, 0);
  assert_done(simStreamSynchronize(first));
  ck_assert_uint_eq(*number, 1);
}

enum { THREADS = 4, DIGITS = 200 };

/* Each launch is on the other stream than the last, after a wait for it. */
static void *count_in_turns(void *result) {
  simStream_t streams[2];
  uint64_t *count = NULL;
  simEvent_t event = NULL;
  bool failed = simSetDevice((int)*(uint64_t *)result % SIM_DEVICES) || simEventCreateWithFlags(&event, 0) ||
                simStreamCreateWithFlags(&streams[0], 0) || simStreamCreateWithFlags(&streams[1], 0) ||
                simMalloc((void **)&count, sizeof *count) || simMemsetAsync(count, 0, sizeof *count, streams[0]);
  for (int n = 0; !failed && n < DIGITS; n++)
    failed = append(streams[n % 2], count, (uint8_t)(n % 10)) || simEventRecord(event, streams[n % 2]) ||
             simStreamWaitEvent(streams[1 - n % 2], event, 0) || (n % 7 == 0 && simDeviceSynchronize());
  failed = failed || simMemcpyAsync(result, count, sizeof *count, simMemcpyDefault, streams[0]) || simFree(count) ||
           simEventDestroy(event) || simStreamDestroy(streams[0]) || simStreamDestroy(streams[1]);
  return failed ? result : NULL;
}

TEST(host_threads_call_at_once_and_each_has_its_own_device) {
  uint64_t results[THREADS] = {0, 1, 2, 3}, expected = 0;
  for (uint64_t n = 0; n < DIGITS; n++) expected = expected * 10 + n % 10;
  ck_assert_int_eq(run_threads(count_in_turns, results, THREADS, sizeof *results), 0);
  for (int t = 0; t < THREADS; t++) ck_assert_uint_eq(results[t], expected);
  int device = -1;
  assert_done(simGetDevice(&device));
  ck_assert_int_eq(device, 0);
}
