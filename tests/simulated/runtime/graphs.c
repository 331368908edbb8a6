/* Graphs that are built node by node. */
#include "rig.h"

static simGraph_t graph;
static simGraphNode_t nodes[4];
static simGraphExec_t ready;

/* It appends 1, then 2 and 3 in either order, then 4. */
static void make_diamond(void) {
  assert_done(simGraphCreate(&graph, 0));
  assert_done(simGraphAddKernelNode(&nodes[0], graph, NULL, 0, appending(number, 1)));
  assert_done(simGraphAddKernelNode(&nodes[1], graph, &nodes[0], 1, appending(number, 2)));
  assert_done(simGraphAddKernelNode(&nodes[2], graph, &nodes[0], 1, appending(number, 3)));
  assert_done(simGraphAddKernelNode(&nodes[3], graph, &nodes[1], 2, appending(number, 4)));
  assert_done(simGraphInstantiateWithFlags(&ready, graph, 0));
}

TEST(nodes_run_in_each_order_that_their_dependencies_allow) {
  make_diamond();
  assert_done(simGraphDestroy(graph));
  int swapped = 0;
  for (int n = 0; n < 40; n++) {
    *number = 0;
    assert_done(simGraphLaunch(ready, first));
    ck_assert_uint_eq(*number, 0);
    assert_done(simStreamSynchronize(first));
    ck_assert(*number == 1234 || *number == 1324);
    swapped += *number == 1324;
  }
  ck_assert(swapped > 0 && swapped < 40);
  assert_refused(simGraphExecKernelNodeSetParams(ready, nodes[0], appending(number, 5)), simErrorInvalidResourceHandle,
                 "graph has been destroyed");
  assert_done(simGraphExecDestroy(ready));
}

TEST(new_parameters_reach_later_launches_which_follow_the_earlier) {
  make_diamond();
  assert_done(simGraphExecKernelNodeSetParams(ready, nodes[2], appending(number, 2)));
  assert_done(simGraphLaunch(ready, first));
  assert_done(simGraphExecKernelNodeSetParams(ready, nodes[3], appending(number, 9)));
  assert_done(simGraphLaunch(ready, second));
  assert_done(simGraphExecDestroy(ready));
  assert_done(simGraphDestroy(graph));
  assert_done(simStreamSynchronize(second));
  ck_assert_uint_eq(*number, 12241229);
}

TEST(a_graph_belongs_to_a_device_and_refuses_bad_nodes) {
  make_diamond();
  simGraphExec_t other;
  simGraphNode_t node;
  simKernelNodeParams empty = *appending(number, 1);
  empty.gridDim.x = 0;
  assert_refused(simGraphAddKernelNode(&node, graph, NULL, 0, &empty), simErrorFault, "a GPU would refuse 0 x 1 x 1");
  assert_sim(simGraphAddKernelNode(&node, graph, (simGraphNode_t[]){nodes[0], nodes[0]}, 2, appending(number, 1)),
             simErrorInvalidValue);
  assert_done(simGraphAddKernelNode(&node, graph, NULL, 0, appending(number, 1)));
  assert_sim(simGraphExecKernelNodeSetParams(ready, node, appending(number, 1)), simErrorInvalidValue);

  assert_refused(simGraphLaunch(ready, far), simErrorInvalidResourceHandle, "a stream of device 1");
  assert_done(simSetDevice(1));
  assert_refused(simGraphLaunch(ready, far), simErrorInvalidResourceHandle, "a graph of device 0");
  assert_refused(simGraphExecKernelNodeSetParams(ready, nodes[0], appending(number, 1)), simErrorInvalidResourceHandle,
                 "a graph of device 0");
  assert_refused(simGraphInstantiateWithFlags(&other, graph, 0), simErrorInvalidResourceHandle, "a kernel of device 0");
  assert_done(simGraphExecDestroy(ready));
  assert_done(simGraphDestroy(graph));
}
