/* Each launch sees the globals as the host left them, and the host sees what kernels wrote. */
#include "items.h"
#include "physics/eos.h"
#include "physics/opacity.h"
#include "physics/parameters.h"

LAUNCHER(read_scalars)
LAUNCHER(read_static)
LAUNCHER(read_array)
LAUNCHER(read_struct)
LAUNCHER(read_field)
LAUNCHER(read_boundary)

TEST(scalars) {
  ck_assert_double_eq(launch_read_scalars()[1], 1);
  step = 6;
  ck_assert_double_eq(launch_read_scalars()[1], 4);
  time_step = 2;
  ck_assert_double_eq(launch_read_scalars()[1], 13);
}

TEST(launches_in_flight_keep_their_own_values) {
  double *const out = new_items();
  time_step = 1000;
  for (step = 0; step < 50; step++) assert_ok(teff_parallel_for(read_scalars_kernel, teff_range(step, step + 1), out));
  assert_ok(teff_fence());
  for (int i = 0; i < 50; i++) ck_assert_double_eq(out[i], 1001 * i);
  teff_free(out);
}

static double factor = 100;
static double namesakes(int i) { return factor + read_static(i) + opacity(i) + ideal(i); }
LAUNCHER(namesakes)

TEST(statics_of_one_name_stay_apart) {
  ck_assert_double_eq(launch_namesakes()[1], 100 + 3 + 7.25 + 2);
  set_factor(5);
  ck_assert_double_eq(launch_read_static()[2], 10);
  ck_assert_double_eq(launch_namesakes()[1], 100 + 5 + 7.25 + 2);
  set_opacity_factor(20);
  factor = 200;
  ck_assert_double_eq(launch_namesakes()[1], 200 + 5 + 20.25 + 2);
}

TEST(arrays) {
  ck_assert_double_eq(launch_read_array()[3], 4);
  weights[3] = -9;
  ck_assert_double_eq(launch_read_array()[3], -9);
}

TEST(structs) {
  ck_assert_double_eq(launch_read_struct()[7], -1);
  double *const widths = new_items();
  widths[2] = 4, widths[1] = 6;
  deck = (struct deck){1, 1.5, {5, widths}};
  ck_assert_double_eq(launch_read_struct()[7], 6);
  deck.mesh.cells = 6;
  ck_assert_double_eq(launch_read_struct()[7], 9);
  teff_free(widths);
}

TEST(a_pointer_to_teffs_memory) {
  double *const first = new_items(), *const second = new_items();
  first[8] = 1, second[8] = 2;
  field = first;
  ck_assert_double_eq(launch_read_field()[8], 1);
  field = second;
  ck_assert_double_eq(launch_read_field()[8], 2);
  teff_free(first);
  teff_free(second);
}

TEST(a_pointer_to_another_global) {
  ck_assert_double_eq(launch_read_boundary()[1], 3);
  inner[2] = 4;
  ck_assert_double_eq(launch_read_boundary()[1], 4);
  boundary = outer;
  ck_assert_double_eq(launch_read_boundary()[1], 20);
  outer[1] = 21;
  ck_assert_double_eq(launch_read_boundary()[1], 21);
  ck_assert_ptr_eq(boundary, outer);
}

TEFF_KERNEL void accumulate(teff_index i) { add_to_result((int)i); }
TEFF_KERNEL void sum_results(teff_index i, double *sum) { *sum += results[i]; }

TEST(a_kernel_writes_globals) {
  memset(results, 0, sizeof results);
  time_step = 1, step = 1;
  assert_ok(teff_parallel_for(accumulate, teff_range(0, CELLS)));
  time_step = 2, step = 2;
  assert_ok(teff_parallel_for(accumulate, teff_range(0, CELLS)));
  assert_ok(teff_fence());
  for (int i = 0; i < CELLS; i++) ck_assert_double_eq(results[i], 3 * i);
  ck_assert_int_eq(last_cell, CELLS + 1);

  results[5] = 0;
  double sum;
  assert_ok(teff_parallel_for(accumulate, teff_range(0, CELLS)));
  assert_ok(teff_parallel_reduce(sum_results, teff_sum_f64, teff_range(0, CELLS), &sum));
  ck_assert_double_eq(sum, 5 * CELLS * (CELLS - 1) / 2.0 - 15);
  ck_assert_double_eq(results[5], 10);
}

/* No kernel names these. */
static double source[ITEMS], target[ITEMS];

TEFF_KERNEL void weigh(teff_index i, double *to, const double *from, const double *by) { to[i] = from[i] * by[i % 3]; }

TEST(a_launch_takes_global_arrays) {
  for (int round = 1; round <= 2; round++) {
    for (int i = 0; i < ITEMS; i++) source[i] = round * i;
    assert_ok(teff_parallel_for(weigh, teff_range(0, ITEMS - 10), target + 10, source, nodes));
    assert_ok(teff_fence());
    for (int i = 0; i < ITEMS; i++) ck_assert_double_eq(target[i], i < 10 ? 0 : round * (i - 10) * nodes[(i - 10) % 3]);
  }
}

/* The last device is another in the simulation, and the two take turns at the same globals. */
TEST(graphs_on_each_device_see_the_globals_of_each_run) {
  memset(results, 0, sizeof results);
  teff_stream *streams[2];
  teff_graph *graphs[2];
  for (int n = 0; n < 2; n++) {
    assert_ok(teff_stream_create_on(&streams[n], n * (teff_device_count() - 1)));
    assert_ok(teff_graph_begin(streams[n]));
    assert_ok(teff_parallel_for(accumulate, teff_on(teff_range(0, CELLS), streams[n])));
    assert_ok(teff_graph_end(streams[n], &graphs[n]));
  }
  for (step = 1; step <= 4; step++) {
    time_step = step;
    assert_ok(teff_graph_launch(graphs[step % 2], streams[step % 2]));
  }
  for (int n = 0; n < 2; n++) {
    assert_ok(teff_graph_destroy(graphs[n]));
    assert_ok(teff_stream_destroy(streams[n]));
  }
  for (int i = 0; i < CELLS; i++) ck_assert_double_eq(results[i], 10 * i);
}
