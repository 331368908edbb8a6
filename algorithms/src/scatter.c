/* A teff_scatter's memory. */
#include "scatter.h"

#include <teff/core/backend.h>
#include <teff/core/step.h>

#include <inttypes.h>

/* One allocation holds the state, a CPU's crew, the windows and the marks. The limbs have another. */
typedef struct {
  uint32_t copies, threads;
  size_t crew_bytes;
  bool zeroes_limbs;
} plan;

#ifdef TEFF_BACKEND_OPENMP
/* With more windows, clearing and joining the copies costs about what queueing does. */
enum { MOST_COPIED_WINDOWS = 1 << 25, MOST_CPU_COPIES = 512 };

static plan make_plan(teff_index cells, uint32_t copies, const teff_impl_stream *stream) {
  teff_device_properties device;
  teff_impl_backend_describe(stream, &device);
  uint32_t threads = copies > 1 ? copies - 1 : (uint32_t)device.compute_units;
  if (threads >= MOST_CPU_COPIES) threads = MOST_CPU_COPIES - 1;
  if (!copies) copies = cells <= MOST_COPIED_WINDOWS / threads ? threads + 1 : 1;
  return (plan){copies, threads, sizeof(scatter_crew) + (copies == 1 ? threads * sizeof(scatter_queues) : 0), false};
}
#else
/* Enough to keep every slice of the cache busy, and few enough for one thread to join. */
enum { WANTED_WINDOWS = 1 << 16, MOST_GPU_COPIES = 64 };

static plan make_plan(teff_index cells, uint32_t copies, const teff_impl_stream *stream) {
  (void)stream;
  if (!copies)
    for (copies = 1; copies < MOST_GPU_COPIES && cells * copies < WANTED_WINDOWS;) copies *= 2;
  return (plan){copies, 0, 0, true};
}
#endif

static teff_status allocate(const char *call, teff_scatter *s, plan p) {
  enum { APART = 256 / sizeof(teff_impl_window) }; /* so that no two copies share a pair of cache lines */
  s->impl_copies = p.copies;
  s->impl_stride = p.copies == 1 ? s->cells : (s->cells / APART + 2) * APART;
  const size_t windows = (sizeof(teff_impl_scatter_state) + p.crew_bytes + 255) / 256 * 256;
  const size_t marks = windows + (size_t)s->impl_stride * p.copies * sizeof(teff_impl_window);
  const size_t bytes = marks + (size_t)s->cells * sizeof *s->impl_marks;
  void *front = NULL, *limbs = NULL;
  teff_status status = teff_impl_allocate(call, (teff_index)bytes, 1, TEFF_DEVICE, true, &front);
  if (!status)
    status = teff_impl_allocate(call, s->cells, TEFF_IMPL_LIMBS * sizeof(int64_t), TEFF_DEVICE, p.zeroes_limbs, &limbs);
  s->impl_state = front;
  s->impl_limbs = limbs;
  if (status) return status;
  s->impl_windows = (teff_impl_window *)(void *)((char *)front + windows);
  s->impl_marks = (uint64_t *)(void *)((char *)front + marks);
  teff_impl_allocation owner;
  if (teff_impl_find_allocation(front, &owner)) s->impl_serial = owner.serial;
#ifdef TEFF_BACKEND_OPENMP
  status = teff_impl_copy(call, &crew_of(s)->threads, &p.threads, sizeof p.threads);
#endif
  return status ? status : teff_impl_copy(call, &s->impl_state->self, s, sizeof *s);
}

static teff_status create(const char *call, teff_scatter *scatter, teff_index cells, uint32_t copies) {
  if (!scatter) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the scatter's pointer is NULL", call);
  *scatter = (teff_scatter){0};
  if (cells < 0) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the count %" PRId64 " is negative", call, cells);
  if (cells > PTRDIFF_MAX >> 16)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %" PRId64 " cells are more than any memory holds", call, cells);
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_enter_stream(call, NULL, &stream);
  if (!status) status = teff_impl_refuse_in_graph(call, NULL);
  if (status) return status;

  teff_scatter s = {.cells = cells};
  TEFF_IMPL_HOOK(teff_impl_label_allocations("scatter"));
  status = allocate(call, &s, make_plan(cells, copies, stream));
  TEFF_IMPL_HOOK(teff_impl_label_allocations(""));
  if (status) {
    teff_impl_discard(s.impl_limbs);
    teff_impl_discard(s.impl_state);
  } else {
    *scatter = s;
  }
  return status;
}

/* As a step, which keeps the memory out of traces: its bytes depend on the order of the adds, and its sums do not. */
teff_status teff_impl_scatter_create(teff_scatter *scatter, teff_index cells, uint32_t copies) {
  static const char call[] = "teff_scatter_create";
  return TEFF_IMPL_STEP(call, create(call, scatter, cells, copies));
}

teff_status teff_scatter_create(teff_scatter *scatter, teff_index cells) {
  return teff_impl_scatter_create(scatter, cells, 0);
}

teff_status teff_impl_check_scatter(const char *call, const teff_scatter *s, const teff_impl_stream *stream) {
  if (!s->impl_state) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the scatter is not created", call);
  teff_impl_allocation owner;
  if (!teff_impl_find_allocation(s->impl_state, &owner) || owner.serial != s->impl_serial)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the scatter has been destroyed through another copy of it", call);
  return stream ? teff_impl_check_device(call, "scatter", owner.device, stream) : TEFF_OK;
}

teff_status teff_scatter_destroy(teff_scatter *scatter) {
  if (!scatter) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the scatter's pointer is NULL", __func__);
  const teff_scatter s = *scatter;
  if (!s.impl_state) return TEFF_OK;
  teff_status status = teff_impl_check_scatter(__func__, &s, NULL);
  if (!status) status = teff_impl_check_release(__func__, s.impl_state);
  if (status) return status;
  *scatter = (teff_scatter){0};
  teff_impl_discard(s.impl_limbs);
  return teff_impl_free(__func__, s.impl_state);
}
