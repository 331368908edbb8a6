#include "graph.h"

#include <stdlib.h>

simError_t simGraphCreate(simGraph_t *graph, unsigned flags) {
  if (flags) return simErrorInvalidValue;
  if (!(*graph = malloc(sizeof **graph))) return simErrorMemoryAllocation;
  **graph = (sim_graph){.holders = 1};
  return simSuccess;
}

static bool are_distinct_nodes_of(const sim_graph *graph, sim_node *const *nodes, size_t count) {
  for (size_t n = 0; n < count; n++) {
    if (!nodes || !nodes[n] || nodes[n]->graph != graph) return false;
    for (size_t earlier = 0; earlier < n; earlier++)
      if (nodes[earlier] == nodes[n]) return false;
  }
  return true;
}

simError_t sim_add_node(sim_node **node, sim_graph *graph, sim_node *const *dependencies, size_t count,
                        sim_work *work) {
  if (!are_distinct_nodes_of(graph, dependencies, count)) return simErrorInvalidValue;
  if (graph->count == graph->room) {
    const size_t room = 2 * graph->room + 16;
    sim_node **const nodes = realloc(graph->nodes, room * sizeof(sim_node *));
    if (!nodes) return simErrorMemoryAllocation;
    graph->nodes = nodes;
    graph->room = room;
  }
  sim_node *const made = malloc(sizeof *made + count * sizeof *made->dependencies);
  if (!made) return simErrorMemoryAllocation;
  *made = (sim_node){.graph = graph, .index = graph->count, .work = sim_hold(work), .dependency_count = count};
  for (size_t n = 0; n < count; n++) made->dependencies[n] = dependencies[n]->index;
  *node = graph->nodes[graph->count++] = made;
  return simSuccess;
}

simError_t sim_make_kernel_work(sim_work **work, const simKernelNodeParams *parameters) {
  if (!parameters || parameters->extra) return simErrorInvalidValue;
  const sim_launch launch = {sim_kernel_at(parameters->func), parameters->gridDim, parameters->blockDim,
                             parameters->sharedMemBytes};
  return sim_make_launch(work, launch, parameters->kernelParams);
}

simError_t simGraphAddKernelNode(simGraphNode_t *node, simGraph_t graph, const simGraphNode_t *dependencies,
                                 size_t count, const simKernelNodeParams *parameters) {
  SIM_LOCK();
  sim_work *work = NULL;
  simError_t error = node && graph ? sim_make_kernel_work(&work, parameters) : simErrorInvalidValue;
  if (!error) error = sim_add_node(node, graph, dependencies, count, work);
  sim_drop(work);
  return error;
}

void sim_drop_graph(sim_graph *graph) {
  if (--graph->holders) return;
  for (size_t n = 0; n < graph->count; n++) {
    sim_drop(graph->nodes[n]->work);
    free(graph->nodes[n]);
  }
  free(graph->nodes);
  free(graph);
}

simError_t simGraphDestroy(simGraph_t graph) {
  SIM_LOCK();
  if (!graph || graph->destroyed) return simErrorInvalidValue;
  graph->destroyed = true;
  sim_drop_graph(graph);
  return simSuccess;
}
