/* An instantiated graph. Each launch puts its nodes in the stream, in a new order that their dependencies allow. */
#include "capture.h"
#include "machine.h"

#include <stdlib.h>

typedef struct {
  sim_work *work;
  size_t followers; /* during a launch, those that have no place in the order yet */
} step;

struct sim_executable {
  sim_graph *graph;
  int device;
  sim_mark last_launch;
  size_t count;
  size_t *order;
  step steps[];
};

simError_t simGraphInstantiateWithFlags(simGraphExec_t *executable, simGraph_t graph, unsigned long long flags) {
  SIM_LOCK();
  simError_t error = !graph || graph->destroyed || flags ? simErrorInvalidValue : simSuccess;
  for (size_t n = 0; !error && n < graph->count; n++) {
    const sim_work *const work = graph->nodes[n]->work;
    if (work && work->launch.kernel) error = sim_check_device("a graph", sim_current_device, "a kernel", work->device);
  }
  if (error) return error;
  const size_t count = graph->count;
  struct sim_executable *const made = malloc(sizeof *made + count * (sizeof(step) + sizeof(size_t)));
  if (!made) return simErrorMemoryAllocation;
  *made = (struct sim_executable){.graph = graph, .device = sim_current_device, .count = count};
  made->order = (size_t *)(made->steps + count);
  for (size_t n = 0; n < count; n++) made->steps[n] = (step){sim_hold(graph->nodes[n]->work), 0};
  graph->holders++;
  *executable = made;
  return simSuccess;
}

simError_t simGraphExecKernelNodeSetParams(simGraphExec_t executable, simGraphNode_t node,
                                           const simKernelNodeParams *parameters) {
  SIM_LOCK();
  if (!executable || !node || node->graph != executable->graph || node->index >= executable->count || !node->work ||
      !node->work->launch.kernel)
    return simErrorInvalidValue;
  if (node->graph->destroyed) return sim_describe(simErrorInvalidResourceHandle, "the node's graph has been destroyed");
  sim_work *work = NULL;
  simError_t error = sim_check_device("an update", sim_current_device, "a graph", executable->device);
  if (!error) error = sim_make_kernel_work(&work, parameters);
  if (error) return error;
  sim_drop(executable->steps[node->index].work);
  executable->steps[node->index].work = work;
  return simSuccess;
}

/* Fills `order` from the node that runs last to the one that runs first. Between `placed` and `known` lie the nodes
   whose followers all have their places. */
static void draw_order(struct sim_executable *of) {
  sim_node *const *const nodes = of->graph->nodes;
  size_t known = 0;
  for (size_t n = 0; n < of->count; n++)
    for (size_t d = 0; d < nodes[n]->dependency_count; d++) of->steps[nodes[n]->dependencies[d]].followers++;
  for (size_t n = 0; n < of->count; n++)
    if (!of->steps[n].followers) of->order[known++] = n;
  for (size_t placed = 0; placed < known; placed++) {
    const size_t pick = placed + sim_random() % (known - placed);
    const sim_node *const node = nodes[of->order[pick]];
    of->order[pick] = of->order[placed];
    of->order[placed] = node->index;
    for (size_t d = 0; d < node->dependency_count; d++)
      if (--of->steps[node->dependencies[d]].followers == 0) of->order[known++] = node->dependencies[d];
  }
}

simError_t simGraphLaunch(simGraphExec_t executable, simStream_t stream) {
  SIM_LOCK();
  simError_t error = executable ? sim_find_stream(&stream) : simErrorInvalidValue;
  if (!error && stream->capture) error = sim_spoil(stream->capture, __func__);
  if (!error) error = sim_check_device("a graph's launch", sim_current_device, "a stream", stream->device);
  if (!error) error = sim_check_device("a stream", stream->device, "a graph", executable->device);
  if (error) return error;
  const sim_mark last = executable->last_launch;
  if (last.stream && executable->graph->kept_allocations)
    return sim_describe(simErrorIllegalState, "a graph that does not free what it allocates can be launched only once");
  /* As in CUDA, the launches of one graph never overlap. */
  if (last.stream != stream->number) error = sim_enqueue_wait(stream, last);
  draw_order(executable);
  for (size_t n = executable->count; !error && n--;) {
    sim_work *const work = executable->steps[executable->order[n]].work;
    if (work) error = sim_enqueue(stream, work);
  }
  executable->last_launch = sim_end_of(stream);
  return error;
}

/* Its launches stay queued. */
simError_t simGraphExecDestroy(simGraphExec_t executable) {
  SIM_LOCK();
  if (!executable) return simErrorInvalidValue;
  for (size_t n = 0; n < executable->count; n++) sim_drop(executable->steps[n].work);
  sim_drop_graph(executable->graph);
  free(executable);
  return simSuccess;
}
