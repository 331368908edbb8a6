#include "replay.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  _Alignas(64) char bytes[4096];
} value;

static int64_t depth_for(int64_t count, int64_t size) {
  int64_t depth = 1;
  for (;; depth *= 2) {
    const int64_t bundles = (count + 32 * depth - 1) / (32 * depth);
    const int shallow = depth < 32 || depth < size;
    if (bundles <= (!shallow ? 524288 : size <= 64 ? 8192 : 1024)) return depth;
  }
}

static void fold_bundle(replay_ops ops, int64_t first, int64_t depth, int64_t count, void *result) {
  static value lanes[32];
  for (int lane = 0; lane < 32; lane++) {
    ops.identity(&lanes[lane]);
    for (int64_t row = 0; row < depth && first + lane + 32 * row < count; row++)
      ops.fold(first + lane + 32 * row, &lanes[lane]);
  }
  for (int half = 16; half > 0; half /= 2)
    for (int lane = 0; lane < half; lane++) ops.join(&lanes[lane], &lanes[lane + half]);
  memcpy(result, lanes, ops.size);
}

void replay_reduce(replay_ops ops, int64_t count, void *result) {
  const int64_t depth = depth_for(count, (int64_t)ops.size);
  char *const nodes = malloc((size_t)(count / depth / 32 + 16) * ops.size);
  size_t n = 0;
  for (int64_t first = 0; first < count; first += 32 * depth)
    fold_bundle(ops, first, depth, count, nodes + n++ * ops.size);

  for (size_t span = 1; span < n; span *= 2)
    for (size_t left = 0; left + span < n; left += 2 * span)
      ops.join(nodes + left * ops.size, nodes + (left + span) * ops.size);
  if (n == 0)
    ops.identity(result);
  else
    memcpy(result, nodes, ops.size);
  free(nodes);
}

void replay_scan(replay_ops ops, int64_t count, void *prefixes) {
  const size_t size = ops.size;
  const int64_t run = size <= 8 ? 16 : size <= 16 ? 8 : size <= 32 ? 4 : 1, group = 16 * run;
  int64_t tile = 16 * group;
  for (size_t limit = 64; limit < size; limit *= 2) tile /= 2;

  /* fold[0] is over the items of this run, [1] over the runs of this group, [2] over groups, [3] over tiles. */
  static value fold[4], item, inner, outer;
  const int64_t length[3] = {run, group, tile};
  for (int level = 0; level < 4; level++) ops.identity(&fold[level]);
  for (int64_t i = 0; i < count; i++) {
    memcpy(&inner, &fold[0], size);
    for (int level = 1; level < 4; level++) {
      memcpy(&outer, &fold[level], size);
      ops.join(&outer, &inner);
      memcpy(&inner, &outer, size);
    }
    memcpy((char *)prefixes + (size_t)i * size, &inner, size);

    ops.identity(&item);
    ops.fold(i, &item);
    ops.join(&fold[0], &item);
    for (int level = 0; level < 3 && ((i + 1) % length[level] == 0 || i + 1 == count); level++) {
      ops.join(&fold[level + 1], &fold[level]);
      ops.identity(&fold[level]);
    }
  }
  memcpy((char *)prefixes + (size_t)count * size, &fold[3], size);
}

static void fold_chunk(replay_ops ops, int64_t first, int64_t count, value *result) {
  static value lanes[8];
  for (int lane = 0; lane < 8; lane++) ops.identity(&lanes[lane]);
  for (int64_t i = first; i < first + 256 && i < count; i++) ops.fold(i, &lanes[i % 8]);
  for (int half = 4; half > 0; half /= 2)
    for (int lane = 0; lane < half; lane++) ops.join(&lanes[lane], &lanes[lane + half]);
  memcpy(result, lanes, ops.size);
}

void replay_element(replay_ops ops, int64_t count, void *result) {
  static value lanes[256], later;
  int64_t chunks = 0;
  do {
    fold_chunk(ops, 256 * chunks, count, chunks < 256 ? &lanes[chunks] : &later);
    if (chunks >= 256) ops.join(&lanes[chunks % 256], &later);
  } while (256 * ++chunks < count);
  for (int span = 1; span < 256; span *= 2)
    for (int left = 0; left + span < 256 && left + span < chunks; left += 2 * span)
      ops.join(&lanes[left], &lanes[left + span]);
  memcpy(result, lanes, ops.size);
}

void replay_segment_scan(replay_ops ops, int64_t count, void *prefixes) {
  static value chunks, items, item;
  ops.identity(&chunks);
  ops.identity(&items);
  for (int64_t i = 0; i <= count; i++) {
    if (i > 0 && i < count && i % 256 == 0) {
      ops.join(&chunks, &items);
      ops.identity(&items);
    }
    memcpy(&item, &chunks, ops.size);
    ops.join(&item, &items);
    memcpy((char *)prefixes + (size_t)i * ops.size, &item, ops.size);
    if (i == count) break;
    ops.identity(&item);
    ops.fold(i, &item);
    ops.join(&items, &item);
  }
}
