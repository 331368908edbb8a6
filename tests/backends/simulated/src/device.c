/* The simulated devices: their settings, which is current, and their errors. */
#define _GNU_SOURCE
#include "machine.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_BYTES = 256 };

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local char description[TEXT_BYTES];
static char kept_fault[SIM_DEVICES][TEXT_BYTES];

_Thread_local int sim_current_device;

bool sim_lock(void) { return pthread_mutex_lock(&lock) == 0; }

void sim_unlock(const bool *locked) {
  if (*locked) pthread_mutex_unlock(&lock);
}

simError_t sim_describe(simError_t error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(description, sizeof description, format, arguments);
  va_end(arguments);
  return error;
}

const char *simGetErrorString(simError_t error) {
  static const char *const texts[simErrorFault] = {"no error",  "invalid argument", "out of memory",
                                                   "no device", "invalid device",   "not ready"};
  return error < simErrorFault ? texts[error] : description;
}

simError_t simGetLastError(void) { return simSuccess; }
simError_t simPeekAtLastError(void) { return simSuccess; }

void sim_keep_fault(int device, simError_t error) {
  if (error && !kept_fault[device][0]) snprintf(kept_fault[device], TEXT_BYTES, "%s", simGetErrorString(error));
}

simError_t sim_take_fault(int device) {
  if (!kept_fault[device][0]) return simSuccess;
  memcpy(description, kept_fault[device], TEXT_BYTES);
  kept_fault[device][0] = 0;
  return simErrorFault;
}

simError_t sim_check_device(const char *what, int device, const char *thing, int owner) {
  if (device == owner) return simSuccess;
  return sim_describe(simErrorInvalidResourceHandle, "wrong device: %s on device %d was given %s of device %d", what,
                      device, thing, owner);
}

static void start_choices(uint64_t seed) { sim_gpu.random = seed * 0x9E3779B97F4A7C15u + (uint64_t)sim_gpu.lanes; }

simError_t sim_check_settings(void) {
  if (sim_gpu.lanes) return simSuccess;
  const char *const lanes = getenv("TEFF_SIMULATED_LANES"), *const seed = getenv("TEFF_SIMULATED_SEED");
  if (lanes && strcmp(lanes, "32") != 0 && strcmp(lanes, "64") != 0)
    return sim_fault("TEFF_SIMULATED_LANES is '%s'; set it to 32 or 64", lanes);
  if (seed && (!*seed || seed[strspn(seed, "0123456789")]))
    return sim_fault("TEFF_SIMULATED_SEED is '%s'; set it to a whole number", seed);
  sim_gpu.lanes = lanes && strcmp(lanes, "64") == 0 ? 64 : 32;
  start_choices(seed ? (uint64_t)strtoull(seed, NULL, 10) : 0);
  return simSuccess;
}

void simSetSeed(uint64_t seed) {
  SIM_LOCK();
  if (!sim_check_settings()) start_choices(seed);
}

simError_t simGetDeviceCount(int *count) {
  *count = SIM_DEVICES;
  return simSuccess;
}

simError_t simGetDevice(int *device) {
  *device = sim_current_device;
  return simSuccess;
}

simError_t simSetDevice(int device) {
  SIM_LOCK();
  const simError_t error = device < 0 || device >= SIM_DEVICES ? simErrorInvalidDevice : sim_check_settings();
  if (!error) sim_current_device = device;
  return error;
}

/* A small GPU, so that small tests fill it. */
simError_t simGetDeviceProperties(simDeviceProp *properties, int device) {
  SIM_LOCK();
  const simError_t error = device < 0 || device >= SIM_DEVICES ? simErrorInvalidDevice : sim_check_settings();
  if (!error) *properties = (simDeviceProp){"a simulation", 4, sim_gpu.lanes, MAX_THREADS, 1 << 20, DEVICE_BYTES};
  return error;
}

/* Every kernel has the small blocks of the hungriest, yet counts as light, so that the runtime takes both paths. */
simError_t simFuncGetAttributes(simFuncAttributes *attributes, const void *kernel) {
  *attributes = (simFuncAttributes){MAX_THREADS / 2, 32};
  return kernel ? simSuccess : simErrorInvalidValue;
}
