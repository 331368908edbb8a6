#include "layouts.h"

void advance_record(struct record *r) {
  r->alive = !r->alive;
  r->species++;
  r->charge--;
  r->bits ^= 0x80000000u;
  r->wire.value += r->wire.tag * r->wire.count;
  r->last += (long)sizeof *r + r->kind;
}

struct pair swapped(struct pair p) {
  return (struct pair){p.y, p.x};
}

struct mixed with_sample(struct mixed m, double x) {
  m.count++;
  m.mean += (x - m.mean) / m.count;
  return m;
}

struct colour rotated(struct colour c) {
  return (struct colour){c.g, c.b, c.r};
}

/* Works in its own copy, which the caller must not see. */
struct tensor transposed(struct tensor a) {
  for (int r = 0; r < 3; r++)
    for (int c = 0; c < r; c++) {
      const double below = a.t[r][c];
      a.t[r][c] = a.t[c][r];
      a.t[c][r] = below;
    }
  return a;
}
