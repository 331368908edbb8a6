/* A Bayesian network whose nodes are mixture density networks: each turns the samples of its parents into a mixture of
   Gaussians, and samples that. */
#ifndef TEFF_EXAMPLES_NEURAL_MIXTURE_NETWORK_H
#define TEFF_EXAMPLES_NEURAL_MIXTURE_NETWORK_H

#include <teff/teff.h>

#include <math.h>

/* Every layer has WIDTH inputs. A network has at most MAX_NODES nodes, so that a set of them is one word. */
enum { WIDTH = 16, GAUSSIANS = 16, MAX_NODES = 64 };

/* The three outputs that describe one Gaussian. */
enum { MEAN, DEVIATION, WEIGHT, ROLES };

typedef struct {
  float weights[WIDTH], bias;
} neuron;

typedef struct {
  neuron hidden[WIDTH], output[GAUSSIANS][ROLES];
} perceptron;

typedef struct {
  float gaussian[GAUSSIANS][ROLES];
} mixture;

/* Parents come before their child in the network's array. */
typedef struct {
  perceptron net;
  int parent_count, parents[WIDTH];
} node;

/* The nodes whose bits are set in `known` have their samples in `value`. */
typedef struct {
  uint64_t known;
  float value[MAX_NODES];
} assignment;

TEFF_KERNEL float activate(const neuron *n, const float *inputs, int count) {
  float sum = n->bias;
  for (int k = 0; k < count; k++) sum = fmaf(n->weights[k], inputs[k], sum);
  return 1 / (1 + teff_expf(-sum));
}

TEFF_KERNEL void evaluate(const perceptron *net, const float *inputs, int count, mixture *out) {
  float hidden[WIDTH];
  for (int k = 0; k < WIDTH; k++) hidden[k] = activate(&net->hidden[k], inputs, count);
  for (int k = 0; k < GAUSSIANS; k++)
    for (int role = 0; role < ROLES; role++) out->gaussian[k][role] = activate(&net->output[k][role], hidden, WIDTH);
}

TEFF_KERNEL float sample_mixture(const mixture *m, teff_ranluxcl *rng) {
  float total = 0;
  for (int k = 0; k < GAUSSIANS; k++) total += m->gaussian[k][WEIGHT];
  float rest = teff_rng_interval_f32(rng, 0, total);
  int k = 0;
  for (; k < GAUSSIANS - 1 && rest > m->gaussian[k][WEIGHT]; k++) rest -= m->gaussian[k][WEIGHT];
  return fmaf(m->gaussian[k][DEVIATION], teff_rng_normal_f32(rng), m->gaussian[k][MEAN]);
}

/* Samples `target`, and on the way each of its ancestors that is not yet known, once. Kernels have small stacks, so
   two sweeps stand in for recursion: one down the array to mark what is needed, and one up to sample it. */
TEFF_KERNEL float sample_node(const node *nodes, int target, assignment *state, teff_ranluxcl *rng) {
  uint64_t needed = (uint64_t)1 << target;
  for (int n = target; n >= 0; n--)
    if ((needed & ~state->known) >> n & 1)
      for (int k = 0; k < nodes[n].parent_count; k++) needed |= (uint64_t)1 << nodes[n].parents[k];

  for (int n = 0; n <= target; n++) {
    if (!((needed & ~state->known) >> n & 1)) continue;
    float inputs[WIDTH];
    for (int k = 0; k < nodes[n].parent_count; k++) inputs[k] = state->value[nodes[n].parents[k]];
    mixture m;
    evaluate(&nodes[n].net, inputs, nodes[n].parent_count, &m);
    state->value[n] = sample_mixture(&m, rng);
    state->known |= (uint64_t)1 << n;
  }
  return state->value[target];
}

/* Gives all hidden neurons one weight and bias, and all output neurons one weight and their role's bias. */
static inline void set_layers(perceptron *net, float hidden_weight, float hidden_bias, float output_weight,
                              const float output_bias[ROLES]) {
  for (int k = 0; k < WIDTH; k++) {
    net->hidden[k].bias = hidden_bias;
    for (int j = 0; j < WIDTH; j++) net->hidden[k].weights[j] = hidden_weight;
  }
  for (int k = 0; k < GAUSSIANS; k++)
    for (int role = 0; role < ROLES; role++) {
      net->output[k][role].bias = output_bias[role];
      for (int j = 0; j < WIDTH; j++) net->output[k][role].weights[j] = output_weight;
    }
}

/* Nodes 0 and 1 are narrow Gaussians round 0.5, and node 2 is their child. */
static inline void make_family(node nodes[3]) {
  const float parent_bias[ROLES] = {0, -4, 0}, child_bias[ROLES] = {-7, -12, 0};
  for (int n = 0; n < 2; n++) {
    set_layers(&nodes[n].net, 0, 0, 0, parent_bias);
    nodes[n].parent_count = 0;
    nodes[2].parents[n] = n;
  }
  set_layers(&nodes[2].net, 1, -1, 1, child_bias);
  nodes[2].parent_count = 2;
}

#endif
