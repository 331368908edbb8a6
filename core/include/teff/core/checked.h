/* The hooks of the checked build, which vanish from any other. docs/reference/checked.md says what it finds. */
#ifndef TEFF_CORE_CHECKED_H
#define TEFF_CORE_CHECKED_H

#include <teff/base/config.h>

/* TEFF_IMPL_IF_CHECKED(statement) runs in the checked build alone, and so does TEFF_IMPL_CHECK(call), which returns
   the call's status from the function around it unless that is TEFF_OK.

   Library code that works on device memory without a launch, on the CPU, makes these known:
     TEFF_IMPL_CHECK(teff_impl_check_reach(call, role, pointer));    among the checks of its arguments, on any backend
     TEFF_IMPL_IF_CHECKED(teff_impl_hand_over(call, pointer, stream));    if a GPU would return before the work is done
     TEFF_IMPL_AS_DEVICE { ... }    on each thread that touches the memory, so after each `omp parallel` too */
#ifndef TEFF_CHECKED

#define TEFF_IMPL_IF_CHECKED(...) ((void)0)
#define TEFF_IMPL_CHECK(call) ((void)0)
#define TEFF_IMPL_AS_DEVICE

#else

#include <teff/core/record.h>

#define TEFF_IMPL_IF_CHECKED(...) __VA_ARGS__
#define TEFF_IMPL_CHECK(call)                        \
  do {                                               \
    const teff_status teff_impl_verdict = call;      \
    if (teff_impl_verdict) return teff_impl_verdict; \
  } while (0)

#define TEFF_IMPL_AS_DEVICE TEFF_IMPL_AS_KERNEL(NULL)
#define TEFF_IMPL_AS_KERNEL(launch)                                                               \
  for (bool TEFF_IMPL_INSIDE                                                                      \
       __attribute__((cleanup(teff_impl_leave_device))) = (teff_impl_enter_device(launch), true); \
       TEFF_IMPL_INSIDE; TEFF_IMPL_INSIDE = false)
#define TEFF_IMPL_INSIDE TEFF_IMPL_CAT(teff_impl_inside_, __LINE__)

TEFF_IMPL_BEGIN_C

/* Lets kernels be led to the static memory of the program or library that holds the address. */
void teff_impl_open_globals(void *address);

#ifdef TEFF_IMPL_DEVICE_SOURCE
static __attribute__((constructor(101))) void teff_impl_has_device_source(void) {
  static char here;
  teff_impl_open_globals(&here);
}
#endif

/* Supplied by the backend. Between the two, which nest, the calling thread may touch guarded memory. */
void teff_impl_enter_device(const teff_impl_launch *launch);
void teff_impl_leave_device(const bool *unused);

/* How many launches the process has begun. */
uint64_t teff_impl_launch_count(void);

/* One of a launch's arguments, where it lies. */
typedef struct {
  const void *value;
  size_t size;
  bool is_pointer;
} teff_impl_argument;

typedef struct {
  const teff_impl_launch *launch;
  teff_impl_argument arguments[TEFF_IMPL_MOST_ARGUMENTS];
  size_t count;
  const void *result; /* or the total, or NULL */
  bool wait;          /* for the result, if there is one */
} teff_impl_checked_launch;

/* These go around a launch, the second only if the first succeeds. The first fills in `checked`, for the arguments
   in `packed`. The second takes the launch's status and gives the last. */
teff_status teff_impl_check_launch(const teff_impl_record *record, const void *packed,
                                   teff_impl_checked_launch *checked);
teff_status teff_impl_end_checked_launch(const teff_impl_checked_launch *checked, teff_status status);

/* Refuses memory that a GPU's kernels could not reach. `role` completes "the ... array". */
teff_status teff_impl_check_reach(const char *call, const char *role, const void *pointer);

/* Work on the stream now uses the allocation around `pointer`, if there is one. */
void teff_impl_hand_over(const char *call, const void *pointer, teff_stream *stream);

teff_status teff_impl_check_free(const void *pointer);

/* Refuses a copy or fill of memory that is freed or too short. */
teff_status teff_impl_check_span(const char *call, const char *role, const void *pointer, size_t bytes);

/* Lists the live allocations on stderr, and lets go of the freed ones that were held back. */
void teff_impl_list_leaks(void);

TEFF_IMPL_END_C

#endif
#endif
