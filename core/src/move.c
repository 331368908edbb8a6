/* Reshaping strided copies. */
#include <teff/core/move.h>

#include <inttypes.h>

static void sort_axes(teff_impl_move *move) {
  const int rank = move->rank;
  move->rank = 0;
  for (int d = 0; d < rank; d++) {
    teff_impl_axis axis = move->axis[d];
    if (axis.extent == 1) continue;
    if (axis.to < 0) {
      move->to += (axis.extent - 1) * axis.to;
      move->from += (axis.extent - 1) * axis.from;
      axis.to = -axis.to;
      axis.from = -axis.from;
    }
    int place = move->rank++;
    for (; place > 0 && move->axis[place - 1].to < axis.to; place--) move->axis[place] = move->axis[place - 1];
    move->axis[place] = axis;
  }
}

static bool continues(teff_impl_axis outer, teff_impl_axis inner) {
  return outer.to == inner.to * inner.extent && outer.from == inner.from * inner.extent;
}

void teff_impl_simplify_move(teff_impl_move *move) {
  sort_axes(move);
  const int rank = move->rank;
  move->rank = 0;
  for (int d = 0; d < rank; d++) {
    teff_impl_axis axis = move->axis[d];
    if (move->rank > 0 && continues(move->axis[move->rank - 1], axis)) axis.extent *= move->axis[--move->rank].extent;
    move->axis[move->rank++] = axis;
  }
  if (move->rank > 0 && continues(move->axis[move->rank - 1], (teff_impl_axis){move->run, 1, 1}))
    move->run *= move->axis[--move->rank].extent;
}

teff_impl_move teff_impl_reverse_move(teff_impl_move move) {
  teff_impl_move reverse = {(char *)move.from, move.to, move.from_space, move.to_space, move.run, move.rank, {{0}}};
  for (int d = 0; d < move.rank; d++)
    reverse.axis[d] = (teff_impl_axis){move.axis[d].extent, move.axis[d].from, move.axis[d].to};
  return reverse;
}

teff_impl_move teff_impl_from_packed(teff_impl_move move) {
  teff_index stride = move.run;
  for (int d = move.rank - 1; d >= 0; d--) {
    move.axis[d].from = stride;
    stride *= move.axis[d].extent;
  }
  return move;
}

teff_index teff_impl_move_count(const teff_impl_move *move) {
  teff_index count = 1;
  for (int d = 0; d < move->rank; d++) count *= move->axis[d].extent;
  return count;
}

int teff_impl_source_axis(const teff_impl_move *move) {
  int densest = move->rank - 1;
  for (int d = move->rank - 2; d >= 0; d--)
    if (move->axis[d].from && imaxabs(move->axis[d].from) < imaxabs(move->axis[densest].from)) densest = d;
  return densest;
}

teff_impl_move teff_impl_halve_move(teff_impl_move *move) {
  teff_impl_move rest = *move;
  int d = 0;
  while (d < move->rank && move->axis[d].extent == 1) d++;
  const bool along_run = d == move->rank;
  const teff_index kept = along_run ? (move->run /= 2) : (move->axis[d].extent /= 2);
  *(along_run ? &rest.run : &rest.axis[d].extent) -= kept;
  rest.to += kept * (along_run ? 1 : rest.axis[d].to);
  rest.from += kept * (along_run ? 1 : rest.axis[d].from);
  return rest;
}
