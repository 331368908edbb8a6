/* What belongs to one device is refused on the other. */
#include "rig.h"

TEST(streams_and_events_belong_to_a_device) {
  int count = 0, device = 0;
  assert_done(simGetDeviceCount(&count));
  assert_sim(simSetDevice(count), simErrorInvalidDevice);
  assert_done(simStreamGetDevice(far, &device));
  ck_assert_int_eq(device, 1);
  assert_refused(append(far, number, 1), simErrorInvalidResourceHandle,
                 "a launch on device 0 was given a stream of device 1");
  simEvent_t event;
  assert_done(simEventCreateWithFlags(&event, simEventDisableTiming));
  assert_refused(simEventRecord(event, far), simErrorInvalidResourceHandle, "an event of device 0");
  assert_done(simEventDestroy(event));
}

TEST(a_device_waits_for_the_other_only_through_events) {
  assert_done(append(first, number, 1));
  assert_done(follow(far, first));
  assert_done(append(first, number, 3));
  assert_done(simSetDevice(1));
  assert_done(append(far, number, 2));
  assert_done(simDeviceSynchronize());
  ck_assert_uint_eq(*number, 12);
  assert_done(simFree(new_number()));
  ck_assert_uint_eq(*number, 12);
}

TEST(only_a_copy_reaches_the_other_devices_memory) {
  uint64_t *const near = new_number();
  assert_done(simSetDevice(1));
  uint64_t *const distant = new_number();
  assert_refused(simMemsetAsync(near, 1, 1, far), simErrorFault, "a memset on device 1");
  for (int again = 0; again < 2; again++) {
    assert_done(append(far, near, 1));
    assert_refused(simStreamSynchronize(far), simErrorFault, "a kernel on device 1 touched");
  }
  assert_done(append(far, distant, 2));
  assert_done(simMemcpyAsync(near, distant, sizeof *near, simMemcpyDefault, far));
  assert_done(follow(first, far));
  assert_done(simSetDevice(0));
  assert_done(append(first, near, 3));
  ck_assert_uint_eq(read_number(near, first), 23);
  assert_done(simFree(near));
  assert_done(simFree(distant));
}

TEST_EACH(a_fault_stays_until_a_wait_on_its_device_reports_it, 0, 2) {
  uint64_t *const near = new_number();
  assert_done(simSetDevice(1));
  assert_done(append(far, near, 1));
  assert_done(simFree(new_number()));
  assert_done(simStreamSynchronize(first));
  assert_refused(_i ? simStreamQuery(far) : simDeviceSynchronize(), simErrorFault, "in the memory of device 0");
  assert_done(simDeviceSynchronize());
  assert_done(simFree(near));
}

static uint64_t symbol;

static const uint32_t *append_symbol(void **arguments) {
  static const uint32_t sizes[] = {0};
  if (arguments) *number = *number * 10 + symbol;
  return sizes;
}

/* A `value` of 0 leaves the device's as it is. */
static void write_and_append_symbol(int device, uint64_t value) {
  const sim_dims one = {1, 1, 1};
  void *address;
  assert_done(simSetDevice(device));
  if (value) {
    assert_done(simGetSymbolAddress(&address, &symbol));
    assert_done(simMemcpyAsync(address, &value, sizeof value, simMemcpyDefault, NULL));
  }
  assert_done(simLaunchKernel(__extension__(const void *) append_symbol, one, one, NULL, 0, NULL));
  assert_done(simDeviceSynchronize());
}

TEST(a_symbol_has_a_value_on_each_device) {
  simRegisterSymbol(&symbol, sizeof symbol);
  write_and_append_symbol(0, 4);
  write_and_append_symbol(1, 0);
  write_and_append_symbol(1, 5);
  write_and_append_symbol(0, 0);
  ck_assert_uint_eq(*number, 4054);
  simUnregisterSymbol(&symbol);
}

TEST(a_device_runs_out_of_memory_at_its_limit) {
  void *most, *rest, *elsewhere;
  size_t free_bytes, total_bytes;
  assert_done(simLimitFreeMemory(0, 1000));
  assert_done(simMalloc(&most, 900));
  assert_done(simMemGetInfo(&free_bytes, &total_bytes));
  ck_assert_uint_eq(free_bytes, 100);
  assert_sim(simMalloc(&rest, 101), simErrorMemoryAllocation);
  assert_sim(simMallocAsync(&rest, 101, first), simErrorMemoryAllocation);
  assert_done(simMallocAsync(&elsewhere, 2000, far));
  assert_done(simFree(most));
  assert_done(simMalloc(&rest, 1000));
  assert_done(simLimitFreeMemory(0, SIZE_MAX));
  assert_done(simMalloc(&most, 900));
  ck_assert((char *)most >= (char *)rest + 1000 || (char *)rest >= (char *)most + 900);
  assert_done(simFree(most));
  assert_done(simFree(rest));
  assert_done(simFreeAsync(elsewhere, far));
  assert_sim(simFree(elsewhere), simErrorInvalidValue);
}
