/* The device compiler passes variable arguments in an array of 8-byte words. The code for va_arg is the host's, so a
   list starts as one of the host's whose registers are used up. */
#include <stdarg.h>
#include <stdint.h>

void teff_impl_start_list(void *list, void *words);
void teff_impl_copy_list(void *to, const void *from);

#if defined(__x86_64__)
typedef struct {
  uint32_t integer_offset, real_offset;
  void *stack, *registers;
} host_list;
#define USED_UP(words) ((host_list){48, 176, words, words})
#elif defined(__aarch64__)
typedef struct {
  void *stack, *integers, *reals;
  int32_t integer_offset, real_offset;
} host_list;
#define USED_UP(words) ((host_list){words, words, words, 0, 0})
#else
typedef void *host_list;
#define USED_UP(words) (words)
#endif

_Static_assert(sizeof(host_list) == sizeof(va_list), "this host's va_list is unknown");

void teff_impl_start_list(void *list, void *words) {
  const host_list started = USED_UP(words);
  __builtin_memcpy(list, &started, sizeof started);
}

void teff_impl_copy_list(void *to, const void *from) { __builtin_memcpy(to, from, sizeof(host_list)); }
