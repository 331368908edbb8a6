/* What would end the program fails the kernel, and ends the item. The device compiler gives the first two the name of
   their caller. */
#include <teff/core/failure.h>
#include <teff/gpu/services.h>

/* The device compiler turns it into a return from every function up to the kernel's loop. */
_Noreturn void teff_impl_stop(void);

_Noreturn void teff_impl_exit(const char *caller, int status);
_Noreturn void teff_impl_abort(const char *caller);
_Noreturn void teff_impl_wild_call(const char *caller, const void *function);
_Noreturn void assertion_failed(const char *test, const char *file, unsigned line,
                                const char *function) __asm__("__assert_fail");

void teff_impl_exit(const char *caller, int status) {
  teff_impl_service_fail(caller, "it called exit with the status", (uint64_t)status, TEFF_IMPL_SIGNED);
  teff_impl_stop();
}

void teff_impl_abort(const char *caller) {
  teff_impl_service_fail(caller, "it called abort, which is the signal", 6, TEFF_IMPL_SIGNED);
  teff_impl_stop();
}

void teff_impl_wild_call(const char *caller, const void *function) {
  teff_impl_service_fail(caller, "it called a pointer to no function of that type that a GPU can run, at",
                         (uintptr_t)function, TEFF_IMPL_UNSIGNED);
  teff_impl_stop();
}

static char *append(char *to, const char *text, int most) {
  TEFF_IMPL_NO_UNROLL
  for (; *text && most > 0; most--) *to++ = *text++;
  *to = 0;
  return to;
}

static __attribute__((noinline, cold)) void report_assertion(const char *test, const char *file, unsigned line,
                                                             const char *function) {
  const char *name = file;
  TEFF_IMPL_NO_UNROLL
  for (; *file; file++)
    if (*file == '/') name = file + 1;
  char text[TEFF_IMPL_FAIL_TEXT_BYTES], *end = text;
  end = append(append(end, "assert(", 7), test, 130);
  append(append(append(end, ") in ", 5), name, 60), " at line", 8);
  teff_impl_service_fail(function, text, line, TEFF_IMPL_UNSIGNED);
}

void assertion_failed(const char *test, const char *file, unsigned line, const char *function) {
  report_assertion(test, file, line, function);
  teff_impl_stop();
}
