/* Work, and what each piece must follow. */
#ifndef TEFF_SIMULATED_GRAPH_H
#define TEFF_SIMULATED_GRAPH_H

#include "work.h"

typedef struct sim_node {
  struct sim_graph *graph;
  size_t index;
  sim_work *work; /* NULL if it only joins others */
  size_t dependency_count;
  size_t dependencies[]; /* indices below its own */
} sim_node;

typedef struct sim_graph {
  size_t holders; /* the user, and each instantiation */
  bool destroyed;
  size_t kept_allocations; /* that it makes and does not free */
  size_t count, room;
  sim_node **nodes;
} sim_graph;

/* The node takes a hold of its own on `work`. */
simError_t sim_add_node(sim_node **node, sim_graph *graph, sim_node *const *dependencies, size_t count, sim_work *work);

simError_t sim_make_kernel_work(sim_work **work, const simKernelNodeParams *parameters);

void sim_drop_graph(sim_graph *graph);

#endif
