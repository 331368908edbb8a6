/* How a launch's macro makes a function where it stands, and how that comes to be called.

   The function captures nothing, so its address is a constant, and it outlives the call that launched. It is a lambda
   in C++, a block under clang, and a nested function under gcc. */
#ifndef TEFF_OPENMP_LOOPS_ENTRY_H
#define TEFF_OPENMP_LOOPS_ENTRY_H

#include <teff/openmp/loops/item.h>

#ifdef __OPTIMIZE__
TEFF_IMPL_INLINE teff_status teff_impl_set_off(const teff_impl_record *record, teff_impl_habit *habit) {
  return teff_impl_is_array(record->kernel->kind) ? teff_impl_run_array(record) : teff_impl_run_paced(record, habit);
}
#else
/* A debugger steps over a library that has no line numbers, and over all that it calls. So unoptimised code calls the
   entry itself. */
static inline teff_status teff_impl_run_here(const teff_impl_record *record, teff_impl_habit *habit) {
  const teff_impl_entry *const entry = ((const teff_impl_cpu_kernel *)record->kernel)->work;
  teff_impl_task *task = NULL;
  const teff_status status = teff_impl_run_or_begin(record, habit, &task);
  if (!task) return status;
  entry->call(task, entry->block);
  return teff_impl_end_task(task);
}

static inline teff_status teff_impl_set_off(const teff_impl_record *record, teff_impl_habit *habit) {
  if (!teff_impl_is_array(record->kernel->kind)) return teff_impl_run_here(record, habit);
  teff_impl_parts parts;
  teff_status status = teff_impl_first_part(record, &parts);
  for (bool more = !status; more; more = teff_impl_next_part(&parts, &status))
    status = teff_impl_run_here(&parts.record, habit);
  return status;
}
#endif

/* TEFF_IMPL_ENTRY(name, statements) defines a teff_impl_entry, and TEFF_IMPL_BODY(statements) the teff_impl_body
   called teff_impl_row. The statements read these parameters. */
// clang-format off
#define TEFF_IMPL_ENTRY_PARAMETERS                                                                                     \
  (const teff_impl_task *teff_impl_given, const void *teff_impl_no_block __attribute__((unused)))
#define TEFF_IMPL_BODY_PARAMETERS                                                                                      \
  (const teff_index *teff_impl_at, teff_index teff_impl_count, void *teff_impl_slots __attribute__((unused)),          \
   bool teff_impl_final __attribute__((unused)), const void *teff_impl_from __attribute__((unused)))

#if defined(__cplusplus)
#define TEFF_IMPL_ENTRY(name, ...)                                                                                     \
  static const teff_impl_entry name = {[] TEFF_IMPL_ENTRY_PARAMETERS { __VA_ARGS__; }, nullptr};
#define TEFF_IMPL_BODY(...)                                                                                            \
  static const teff_impl_body teff_impl_row = [] TEFF_IMPL_BODY_PARAMETERS { __VA_ARGS__ };

#elif defined(__BLOCKS__)
/* A block holds this address for a runtime that copies blocks. None of these is copied, so there need be none. */
// NOLINTBEGIN(bugprone-reserved-identifier,misc-definitions-in-headers)
extern void *_NSConcreteGlobalBlock[32];
__attribute__((weak, visibility("hidden"))) void *_NSConcreteGlobalBlock[32] = {NULL};
// NOLINTEND(bugprone-reserved-identifier,misc-definitions-in-headers)

static inline __attribute__((unused)) void teff_impl_call_block(const teff_impl_task *task, const void *block) {
  (__extension__(void (^)(const teff_impl_task *))block)(task);
}

#define TEFF_IMPL_ENTRY(name, ...)                                                                                     \
  static const teff_impl_entry name = {                                                                                \
      teff_impl_call_block, (const void *)^(const teff_impl_task *teff_impl_given) { __VA_ARGS__; }};
#define TEFF_IMPL_BODY(...)                                                                                            \
  static const teff_impl_body teff_impl_row = ^ TEFF_IMPL_BODY_PARAMETERS { __VA_ARGS__ };

#elif defined(__clang__)
/* An editor that reads gcc's options with clang can check this. It does not link. */
void teff_impl_a_kernel_file_needs_fblocks(const teff_impl_task *task, const void *block);
#define TEFF_IMPL_ENTRY(name, ...)                                                                                     \
  static const teff_impl_entry name = {teff_impl_a_kernel_file_needs_fblocks, NULL};                                   \
  for (const teff_impl_task *teff_impl_given = NULL; false;) { __VA_ARGS__; }
#define TEFF_IMPL_BODY(...) extern const teff_impl_body teff_impl_row;

#else
/* Before a nested function is defined, gcc takes its address for a constant. Taken in a statement, it would need a
   trampoline at -O0, and so an executable stack. At -Og gcc would refuse to call one that is always_inline by its
   address. */
#define TEFF_IMPL_ENTRY(name, ...)                                                                                     \
  auto void name##_code TEFF_IMPL_ENTRY_PARAMETERS;                                                                    \
  static const teff_impl_entry name = {name##_code, NULL};                                                             \
  void name##_code TEFF_IMPL_ENTRY_PARAMETERS { __VA_ARGS__; }
#define TEFF_IMPL_BODY(...)                                                                                            \
  auto inline void teff_impl_row_code TEFF_IMPL_BODY_PARAMETERS;                                                       \
  static const teff_impl_body teff_impl_row = teff_impl_row_code;                                                      \
  inline void teff_impl_row_code TEFF_IMPL_BODY_PARAMETERS { __VA_ARGS__ }
#endif
// clang-format on

#endif
