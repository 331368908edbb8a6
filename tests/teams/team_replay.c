#include "team_replay.h"

#include <string.h>

typedef struct {
  _Alignas(16) char bytes[1024];
} any_value;

static void fold_in_lanes(replay_ops ops, int lanes, int64_t begin, int64_t count, void *result) {
  any_value lane[256];
  for (int l = 0; l < lanes; l++) ops.identity(&lane[l]);
  for (int64_t n = 0; n < count; n++) ops.fold(begin + n, &lane[n % lanes]);
  for (int half = lanes / 2; half >= 1; half /= 2)
    for (int l = 0; l < half; l++) ops.join(&lane[l], &lane[l + half]);
  memcpy(result, lane, ops.size);
}

void replay_team_reduce(replay_ops ops, int64_t begin, int64_t count, void *result) {
  fold_in_lanes(ops, count > 256 && ops.size <= 32 ? 256 : 32, begin, count, result);
}

void replay_vector_reduce(replay_ops ops, int64_t begin, int64_t count, void *result) {
  fold_in_lanes(ops, count > 128 ? 32 : 8, begin, count, result);
}

static void bracket(replay_ops ops, int64_t first, int64_t count, void *value) {
  if (count == 1) {
    ops.identity(value);
    ops.fold(first, value);
    return;
  }
  int64_t left = 1;
  while (2 * left < count) left *= 2;
  any_value right;
  bracket(ops, first, left, value);
  bracket(ops, first + left, count - left, &right);
  ops.join(value, &right);
}

void replay_league(replay_ops ops, int64_t begin, int64_t count, void *result) {
  if (count)
    bracket(ops, begin, count, result);
  else
    ops.identity(result);
}

void replay_team_scan(replay_ops ops, int64_t begin, int64_t count, void *prefixes) {
  char *const prefix = prefixes;
  ops.identity(prefix);
  for (int64_t n = 1; n <= count; n++) {
    const int64_t tile = (n - 1) / 32 * 32;
    any_value within;
    bracket(ops, begin + tile, n - tile, &within);
    ops.join(memcpy(prefix + (size_t)n * ops.size, prefix + (size_t)tile * ops.size, ops.size), &within);
  }
}
