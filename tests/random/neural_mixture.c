/* The neural_mixture example, from one neuron up to a network, all in kernels. */
#include "../../examples/neural_mixture/estimate.h"
#include "harness.h"

static const assignment nothing = {0, {0}};

typedef struct {
  float value[WIDTH];
} vector;

TEFF_KERNEL void add_activation(teff_index i, float *sum, neuron n, vector inputs, int count) {
  (void)i;
  *sum += activate(&n, inputs.value, count);
}

static float activation(neuron n, vector inputs, int count) {
  float y;
  assert_ok(teff_parallel_reduce(add_activation, teff_sum_f32, teff_range(0, 1), &y, n, inputs, count));
  return y;
}

static teff_pool make_pool(teff_index streams) {
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, TEFF_RANLUXCL, 5, teff_range(0, streams)));
  return pool;
}

TEST(a_neuron_is_the_sigmoid_of_its_weighted_inputs) {
  const neuron four = {{1, 1, 1, 1}, -2}, unbiased = {{1, 1, 1, 1}, 0};
  const vector inputs = {{0.75f, 0.75f, 0.75f, 0.75f}};
  ck_assert_float_eq_tol(activation(four, inputs, 4), 0.731f, 1e-3f);
  ck_assert_float_eq(activation(unbiased, inputs, 0), 0.5f);
}

TEFF_KERNEL void bound_random_neurons(teff_index i, teff_bounds_f32 *bounds, teff_pool pool, vector inputs) {
  teff_ranluxcl rng;
  teff_pool_get(pool, i, &rng);
  neuron n = {{0}, 0};
  for (int k = 0; k < WIDTH; k++) n.weights[k] = teff_rng_interval_f32(&rng, -1, 1);
  teff_minmax_f32_update(bounds, activate(&n, inputs.value, WIDTH));
}

TEST(neurons_with_random_weights_differ) {
  teff_pool pool = make_pool(2);
  const vector inputs = {{0.75f, 0.75f, 0.75f, 0.75f}};
  teff_bounds_f32 bounds;
  assert_ok(teff_parallel_reduce(bound_random_neurons, teff_minmax_f32, teff_range(0, 2), &bounds, pool, inputs));
  ck_assert_float_lt(bounds.min, bounds.max);
  assert_ok(teff_pool_destroy(&pool));
}

TEFF_KERNEL void first_output(teff_index i, const perceptron *net, float *y) {
  const float inputs[] = {(float)(i & 1), (float)(i >> 1)};
  mixture out;
  evaluate(net, inputs, 2, &out);
  y[i] = out.gaussian[0][0];
}

TEST(two_layers_compute_xor) {
  static const perceptron net = {{{{11, 11}, -7}, {{5, 5}, -7}}, {{{{11, -15}, -7}}}};
  perceptron *device = (perceptron *)upload(&net, sizeof net);
  float *outputs = TEFF_NEW(float, 4, TEFF_DEVICE), y[4];
  assert_ok(teff_parallel_for(first_output, teff_range(0, 4), device, outputs));
  assert_ok(teff_copy(y, outputs, sizeof y));
  ck_assert(y[0] < 0.15f && y[1] > 0.85f && y[2] > 0.85f && y[3] < 0.15f);
  teff_free(device);
  teff_free(outputs);
}

/* 64 streams over many launches: had the states not been put back, the estimates would rest on 64 samples. */
static void check_node(const node *nodes, int target, assignment evidence, double mean, double variance) {
  teff_pool pool = make_pool(64);
  node *device = (node *)upload(nodes, (size_t)(target + 1) * sizeof *nodes);
  estimate found = {0, 0};
  const int launches = (int)brief_or_full(128, 512);
  assert_ok(estimate_node(&found, pool, device, target, evidence, launches));
  ck_assert_double_eq_tol(found.mean, mean, 4 * sqrt(variance / (64 * launches)));
  ck_assert_double_eq_tol(found.variance, variance, 0.035 * sqrt(512.0 / launches) * variance);
  teff_free(device);
  assert_ok(teff_pool_destroy(&pool));
}

TEST(outputs_of_one_half_give_that_mean_and_deviation) {
  static node blank;
  check_node(&blank, 0, nothing, 0.5, 0.25);
}

/* Gaussian 3 has a mean of 1 and a weight of 1. The others have means of 0, and weights that add up to 7.5. */
TEST(gaussians_are_picked_by_weight) {
  static node lopsided;
  const float biases[ROLES] = {-30, -30, 0};
  set_layers(&lopsided.net, 0, 0, 0, biases);
  lopsided.net.output[3][MEAN].bias = lopsided.net.output[3][WEIGHT].bias = 30;
  check_node(&lopsided, 0, nothing, 1 / 8.5, 7.5 / (8.5 * 8.5));
}

TEST(a_child_inherits_the_variance_of_its_parents) {
  static node family[3];
  const assignment parents = {3, {0.5f, 0.5f}};
  make_family(family);
  check_node(family, 2, nothing, 0.7306, 0.00073);
  check_node(family, 2, parents, 0.7311, 0.000324);
}

/* The child takes the difference of two inputs that are one node, so it sees no variation. */
TEST(a_parent_is_sampled_once) {
  static node family[3];
  make_family(family);
  family[2].parents[1] = 0;
  for (int k = 0; k < WIDTH; k++) {
    family[2].net.hidden[k].weights[1] = -1;
    family[2].net.hidden[k].bias = 0;
  }
  check_node(family, 2, nothing, 0.7311, 0.000324);
}
