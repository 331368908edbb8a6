/* The orders of docs/reference/same-bits.md, replayed serially. This shares no code with the library. */
#ifndef TEFF_TESTS_REPLAY_H
#define TEFF_TESTS_REPLAY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  size_t size;
  void (*identity)(void *acc);
  void (*join)(void *into, const void *later);
  void (*fold)(int64_t item, void *acc); /* items count from 0 */
} replay_ops;

void replay_reduce(replay_ops ops, int64_t count, void *result);

/* Writes `count` exclusive prefixes, and the total after them. */
void replay_scan(replay_ops ops, int64_t count, void *prefixes);

/* The same for one element of an array, or one segment. */
void replay_element(replay_ops ops, int64_t count, void *result);
void replay_segment_scan(replay_ops ops, int64_t count, void *prefixes);

#ifdef __cplusplus
}
#endif

#endif
