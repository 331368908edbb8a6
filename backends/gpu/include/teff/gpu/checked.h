/* What the checked build adds to a launch's template: a description of the arguments. */
#ifndef TEFF_GPU_CHECKED_H
#define TEFF_GPU_CHECKED_H

#include <teff/core/checked.h>
#include <teff/gpu/launcher.h>

/* The pointer to the call that the library is given. It lasts to the end of the expression. */
#ifndef TEFF_CHECKED
#define TEFF_IMPL_GPU_CALL(call, result, wait, ...) (&call)
#else
#define TEFF_IMPL_GPU_CALL(call, result, wait, ...) \
  teff_impl_described_call<P...>(call, result, wait, __VA_ARGS__).get()

/* Every call of the checked build is the start of one of these. */
typedef struct {
  teff_impl_gpu_call call;
  teff_impl_checked_launch checked;
} teff_impl_checked_call;

extern "C++" {
template <class T> inline constexpr bool teff_impl_is_pointer = false;
template <class T> inline constexpr bool teff_impl_is_pointer<T *> = true;

template <class... P> struct teff_impl_described_call {
  teff_impl_argument arguments[sizeof...(P) + 1];
  teff_impl_checked_call whole;

  teff_impl_described_call(const teff_impl_gpu_call &call, const void *result, bool wait, const P &...p)
      : arguments{{&p, sizeof(P), teff_impl_is_pointer<P>}..., {}}, whole{call,
                                                                          {nullptr, nullptr, sizeof...(P), result,
                                                                           wait}} {}

  const teff_impl_gpu_call *get() {
    whole.checked.launch = &whole.call.launch;
    whole.checked.arguments = arguments;
    return &whole.call;
  }
};
}

static inline const teff_impl_checked_launch *teff_impl_checked_part(const teff_impl_launch *launch) {
  return &((const teff_impl_checked_call *)launch)->checked;
}
#endif

#endif
