/* A graph cannot replay a message, so calls that wait for the default stream are refused while it is recorded or
   captured. An exchange keeps to the stream that it started on. */
#include "ranks.h"

static void set_recording(bool recording) {
  teff_graph *graph = NULL;
  assert_ok(recording ? teff_graph_begin(NULL) : teff_graph_end(NULL, &graph));
  assert_ok(teff_graph_destroy(graph));
}

#ifdef TEFF_BACKEND_OPENMP
static void (*const takers[])(bool) = {set_recording};
#else
#define GPU(name) TEFF_IMPL_VENDOR(name)

/* During a capture MPI waits for a stream of its own, as a GPU-aware one may. */
static GPU(Stream_t) mpi_stream;

int MPI_Irecv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) {
  if (mpi_stream) ck_assert_int_eq(GPU(StreamSynchronize)(mpi_stream), 0);
  return PMPI_Irecv(buf, count, datatype, source, tag, comm, request);
}

static void set_capturing(bool capturing) {
  const GPU(Stream_t) stream = (GPU(Stream_t))teff_stream_native(NULL);
  GPU(Graph_t) graph = NULL;
  if (capturing) {
    ck_assert_int_eq(GPU(StreamCreateWithFlags)(&mpi_stream, GPU(StreamNonBlocking)), 0);
    ck_assert_int_eq(GPU(StreamBeginCapture)(stream, GPU(StreamCaptureModeThreadLocal)), 0);
  } else {
    ck_assert(!GPU(StreamEndCapture)(stream, &graph) && !GPU(GraphDestroy)(graph) && !GPU(StreamDestroy)(mpi_stream));
    mpi_stream = NULL;
  }
}

static void (*const takers[])(bool) = {set_recording, set_capturing};
#endif

TEST_EACH(calls_in_a_graph_are_refused_and_leave_it_whole, 0, sizeof takers / sizeof *takers) {
  const char *const refusal = _i ? "a graph is capturing the stream" : "a graph is recording the stream";
  teff_view3_i64 out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, 5, 6);
  teff_view3_i64 in = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, 5, 6);
  teff_mpi_exchange *exchange = NULL;
  assert_ok(teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, out, next, in, previous));
  takers[_i](true);
  assert_error(teff_mpi_sendrecv_finish(&exchange), TEFF_ERROR_ARGUMENT, refusal);
  assert_error(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, out, previous), TEFF_ERROR_ARGUMENT, refusal);
  assert_error(teff_mpi_allreduce_array(MPI_COMM_WORLD, teff_sum_i64, out.data, 120), TEFF_ERROR_ARGUMENT, refusal);
  takers[_i](false);
  assert_ok(teff_mpi_sendrecv_finish(&exchange));
  assert_block(in, previous, 0, 0, 0);
  assert_block(out, rank, 0, 0, 0);
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}

/* The layouts differ, so the finish unpacks. In the second run the stream is gone by then. */
TEST_EACH(an_exchange_keeps_to_its_stream_and_device, 0, 2) {
  teff_stream *stream;
  teff_graph *graph;
  teff_mpi_exchange *exchange = NULL;
  assert_ok(teff_stream_create_on(&stream, (teff_stream_device(NULL) + 1) % teff_device_count()));
  const bool is_far = teff_stream_device(stream) != teff_stream_device(NULL);
  assert_ok(teff_stream_use(stream));
  teff_view3_i64 out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, 5, 6);
  teff_view3_i64 in = make_block(TEFF_DEVICE, TEFF_LAYOUT_LEFT, 4, 5, 6);
  assert_ok(teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, out, next, in, previous));
  assert_ok(teff_stream_use(NULL));
  assert_ok(teff_graph_begin(stream));
  assert_error(teff_mpi_sendrecv_finish(&exchange), TEFF_ERROR_ARGUMENT,
               "teff_mpi_sendrecv_finish: a graph is recording");
  assert_ok(teff_graph_end(stream, &graph));
  if (_i) assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_mpi_sendrecv_finish(&exchange));
  assert_block(in, previous, 0, 0, 0);
  if (is_far)
    assert_error(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, in, previous), TEFF_ERROR_ARGUMENT,
                 "the send view is on device");
  if (!_i) assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}
