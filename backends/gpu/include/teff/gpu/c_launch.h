/* The launches of a device source. The C compiler's pass packs the arguments and runs a record. The device pass, which
   is clang's, also leaves a site for the device compiler, with a block that unpacks them and calls the kernel. The two
   passes agree on a site's number by __COUNTER__. */
#ifndef TEFF_GPU_C_LAUNCH_H
#define TEFF_GPU_C_LAUNCH_H

#include <teff/core/c_launch.h>
#include <teff/core/failure.h>
#include <teff/gpu/kernel.h>
#include <teff/gpu/services.h>

#include <string.h>

/* NULL if the program was linked without the device compiler, which names TEFF_IMPL_SITES for each file. */
#ifdef TEFF_IMPL_SITES
extern const struct teff_impl_gpu_site teff_impl_sites __asm__(TEFF_IMPL_SITES)
    __attribute__((weak, visibility("hidden")));
#define TEFF_IMPL_OWN_SITES &teff_impl_sites
#elif defined(TEFF_IMPL_HOST_ALONE)
#define TEFF_IMPL_OWN_SITES teff_impl_needs_clang /* which could not read this file */
#else
#define TEFF_IMPL_OWN_SITES NULL
#endif

#ifdef TEFF_IMPL_DEVICE_PASS
TEFF_KERNEL void teff_impl_fail_on_device(const char *function, const char *text, teff_impl_fail_value value) {
  teff_impl_service_fail(function, text, value.bits, (int)value.kind);
}

/* The device compiler reads these fields in this order. */
typedef struct {
  int64_t number, kind, rank, value_bytes, value_alignment, argument_bytes, argument_alignment;
  const char *name;
  const void *arguments; /* for their type */
  void (*identity)(void *), (*join)(void *, const void *);
  void (^item)(const teff_index *at, void *acc, int final, const void *arguments);
} teff_impl_c_site;
#endif

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

// clang-format off
/* The two passes must pack the arguments alike, and gcc and clang disagree on a bit-field's type. So integers widen. */
#undef TEFF_IMPL_HOLD
#define TEFF_IMPL_HOLD(n, name, a)                                                                                     \
  __auto_type const teff_impl_given##n = ((void)0, (a));                                                               \
  __auto_type const name = TEFF_IMPL_WIDENED(teff_impl_given##n)
#define TEFF_IMPL_IS_NARROW(x)                                                                                         \
  (__builtin_classify_type(x) >= 1 && __builtin_classify_type(x) <= 4 && sizeof(__typeof__(x)) <= 8 &&                 \
   _Generic(x, unsigned long: 0, unsigned long long: 0, default: 1))
#define TEFF_IMPL_WIDENED(x)                                                                                           \
  __builtin_choose_expr(TEFF_IMPL_IS_NARROW(x), (long long)__builtin_choose_expr(TEFF_IMPL_IS_NARROW(x), x, 0), x)

/* The call is silenced, because capturing has turned the constant 42 into any int. */
#define TEFF_IMPL_CALL(kernel, leading, ...)                                                                           \
  TEFF_IMPL_QUIETLY(TEFF_IMPL_CALLEE(kernel, leading)(                                                                 \
      TEFF_IMPL_LIST leading TEFF_IMPL_EACH(TEFF_IMPL_GET, __VA_ARGS__)))
#define TEFF_IMPL_GET(n, a) , ((const teff_impl_A *)teff_impl_from)->teff_impl_##n
#define TEFF_IMPL_ITEM_INDEX(axis) teff_impl_at[axis]

#ifdef TEFF_IMPL_DEVICE_PASS
#define TEFF_IMPL_SITE(number, kind, rank, name, reducer, kernel, leading, ...)                                        \
  static teff_impl_A teff_impl_site_arguments;                                                                         \
  static const teff_impl_c_site teff_impl_site __attribute__((used)) = {                                               \
      number, kind, rank, sizeof(teff_impl_T), _Alignof(teff_impl_T), sizeof(teff_impl_A), _Alignof(teff_impl_A),      \
      name, &teff_impl_site_arguments, TEFF_IMPL_IDENTITY(reducer), TEFF_IMPL_JOIN(reducer),                           \
      ^(const teff_index *teff_impl_at, void *teff_impl_acc, int teff_impl_final, const void *teff_impl_from) {        \
        TEFF_IMPL_CALL(kernel, leading, __VA_ARGS__) }}
#else
#define TEFF_IMPL_SITE(...) (void)sizeof(teff_impl_T)
#endif

#define TEFF_IMPL_DESCRIBE(kind, name, rank, left, kernel, reducer, ...)                                               \
  enum { teff_impl_number = __COUNTER__ };                                                                             \
  TEFF_IMPL_SITE(teff_impl_number, kind, rank, name, reducer, kernel, TEFF_IMPL_LEADING(kind, rank, left, reducer),    \
                 __VA_ARGS__);                                                                                         \
  static const teff_impl_gpu_kernel teff_impl_descriptor = {                                                           \
      {kind, sizeof(teff_impl_T), sizeof(teff_impl_A), teff_impl_fields}, TEFF_IMPL_JOIN(reducer), NULL, NULL,         \
      TEFF_IMPL_OWN_SITES, teff_impl_number, NULL}
#define TEFF_IMPL_RUN teff_impl_set_off(&teff_impl_this)
// clang-format on

#endif
