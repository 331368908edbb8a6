/* The simulated runtime is tested without Teff, by a kernel whose result tells in what order its launches ran. */
#ifndef TEFF_TESTS_SIMULATED_RIG_H
#define TEFF_TESTS_SIMULATED_RIG_H

#include "harness.h"

#include <teff/simulated/runtime.h>

#include <string.h>

#define assert_sim(call, expected) ck_assert_int_eq(call, expected)
#define assert_done(call) assert_sim(call, simSuccess)

/* Fails the test unless the call gives `expected`, and its description has `text`. */
#define assert_refused(call, expected, text)                                                                          \
  do {                                                                                                                \
    assert_sim(call, expected);                                                                                       \
    ck_assert_msg(strstr(simGetErrorString(expected), text), "no '%s' in '%s'", (text), simGetErrorString(expected)); \
  } while (0)

#define POISONED 0xA5A5A5A5A5A5A5A5u

/* Each test starts on device 0, with a stream on each device, a second on device 0, and a pinned number that is 0. */
extern simStream_t first, second, far;
extern uint64_t *number;

/* The launch that appends a decimal digit to `*to`. The parameters hold until the thread's next call. */
const simKernelNodeParams *appending(uint64_t *to, uint8_t digit);
simError_t append(simStream_t stream, uint64_t *to, uint8_t digit);

/* Has `stream` wait for what `other`, which is the current device's, has been given so far. */
simError_t follow(simStream_t stream, simStream_t other);

/* Zeroed memory of the current device. */
uint64_t *new_number(void);
uint64_t read_number(const uint64_t *on_device, simStream_t stream);

#endif
