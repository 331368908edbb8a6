#include "rig.h"

simStream_t first, second, far;
uint64_t *number;

static const uint32_t *append_digit(void **arguments) {
  static const uint32_t sizes[] = {sizeof(uint8_t), sizeof(uint64_t *), 0};
  if (!arguments) return sizes;
  uint64_t *to;
  memcpy(&to, arguments[1], sizeof to);
  *to = *to * 10 + *(const uint8_t *)arguments[0];
  return NULL;
}

const simKernelNodeParams *appending(uint64_t *to, uint8_t digit) {
  static _Thread_local struct {
    uint8_t digit;
    uint64_t *to;
    void *arguments[2];
    simKernelNodeParams launch;
  } held;
  held.digit = digit;
  held.to = to;
  held.arguments[0] = &held.digit;
  held.arguments[1] = &held.to;
  held.launch =
      (simKernelNodeParams){__extension__(void *) append_digit, {1, 1, 1}, {1, 1, 1}, 0, held.arguments, NULL};
  return &held.launch;
}

simError_t append(simStream_t stream, uint64_t *to, uint8_t digit) {
  const simKernelNodeParams *const launch = appending(to, digit);
  return simLaunchKernel(launch->func, launch->gridDim, launch->blockDim, launch->kernelParams, 0, stream);
}

simError_t follow(simStream_t stream, simStream_t other) {
  simEvent_t event;
  assert_done(simEventCreateWithFlags(&event, simEventDisableTiming));
  assert_done(simEventRecord(event, other));
  const simError_t error = simStreamWaitEvent(stream, event, 0);
  assert_done(simEventDestroy(event));
  return error;
}

uint64_t *new_number(void) {
  void *made;
  assert_done(simMalloc(&made, sizeof(uint64_t)));
  assert_done(simMemsetAsync(made, 0, sizeof(uint64_t), NULL));
  assert_done(simStreamSynchronize(NULL));
  return made;
}

uint64_t read_number(const uint64_t *on_device, simStream_t stream) {
  uint64_t value = 0;
  assert_done(simMemcpyAsync(&value, on_device, sizeof value, simMemcpyDefault, stream));
  return value;
}

static void set_up(void) {
  assert_done(simSetDevice(1));
  assert_done(simStreamCreateWithFlags(&far, simStreamNonBlocking));
  assert_done(simSetDevice(0));
  assert_done(simStreamCreateWithFlags(&first, simStreamNonBlocking));
  assert_done(simStreamCreateWithFlags(&second, simStreamNonBlocking));
  assert_done(simHostAlloc((void **)&number, sizeof *number, 0));
  *number = 0;
}

static void tear_down(void) {
  assert_done(simFreeHost(number));
  assert_done(simStreamDestroy(first));
  assert_done(simStreamDestroy(second));
  assert_done(simStreamDestroy(far));
}

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, set_up, tear_down); }
