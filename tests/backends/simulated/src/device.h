/* What all of the runtime shares: its lock, its settings, and its errors. */
#ifndef TEFF_SIMULATED_DEVICE_H
#define TEFF_SIMULATED_DEVICE_H

#include <teff/simulated/runtime.h>

#define DEVICE_BYTES ((size_t)4 << 30)

enum { POISON = 0xA5 }; /* in memory that nothing has written yet */

/* Holds the one lock until the end of the scope. Each function of runtime.h takes it, and those of src/ rely on that.
   Work runs under it, so a kernel's own calls take it again. */
#define SIM_LOCK() __attribute__((cleanup(sim_unlock), unused)) const bool locked = sim_lock()
bool sim_lock(void);
void sim_unlock(const bool *locked);

extern _Thread_local int sim_current_device;

/* Refuses a TEFF_SIMULATED_ variable that makes no sense. */
simError_t sim_check_settings(void);

/* Sets the calling thread's description of `error`, and returns that. */
__attribute__((format(printf, 2, 3))) simError_t sim_describe(simError_t error, const char *format, ...);
#define sim_fault(...) sim_describe(simErrorFault, __VA_ARGS__)

/* Keeps the error that work on a device has just met, unless an earlier one is kept, until a wait takes it. */
void sim_keep_fault(int device, simError_t error);
simError_t sim_take_fault(int device);

/* Refuses `what` unless the `thing` of device `owner` is being used on that device. */
simError_t sim_check_device(const char *what, int device, const char *thing, int owner);

#endif
