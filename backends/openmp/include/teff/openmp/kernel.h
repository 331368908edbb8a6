/* The descriptor of a place that launches, and how its macro makes a function there.

   The function captures nothing, so its address is a constant, and it outlives the call that launched. It is a lambda
   in C++, a block under clang, and a nested function under gcc. */
#ifndef TEFF_OPENMP_KERNEL_H
#define TEFF_OPENMP_KERNEL_H

#include <teff/core/record.h>
#include <teff/openmp/ops.h>
#include <teff/openmp/pace.h>

TEFF_IMPL_BEGIN_C

/* What a thread is given. The numbers repeat fields of a loop's job, and save a short 1-D loop a cache miss. */
typedef struct {
  void *job; /* the plan, whose type goes with the kernel's kind */
  const void *arguments;
  teff_index begin, count, chunk;
} teff_impl_task;

typedef struct {
  void (*call)(const teff_impl_task *task, const void *block);
  const void *block;
} teff_impl_entry;

/* An argument's place among a record's bytes. */
typedef struct {
  uint16_t offset, bytes;
  bool is_pointer;
} teff_impl_cpu_parameter;

typedef struct {
  teff_impl_kernel common;
  const teff_impl_entry *work;               /* for every thread of a parallel region */
  const teff_impl_cpu_parameter *parameters; /* in the checked build; the last has no bytes */
  /* In an ordered reduction. */
  const teff_impl_entry *join_lanes;
  teff_impl_ops ops;
} teff_impl_cpu_kernel;

/* As teff_impl_run. With a habit, a cheap launch may run on the calling thread alone. */
teff_status teff_impl_run_paced(const teff_impl_record *record, teff_impl_habit *habit);

TEFF_IMPL_END_C

/* TEFF_IMPL_ENTRY(name) { ... } TEFF_IMPL_END_ENTRY defines a teff_impl_entry, whose body reads `teff_impl_given`. */
// clang-format off
#define TEFF_IMPL_ENTRY_PARAMETERS                                                                                     \
  (const teff_impl_task *teff_impl_given, const void *teff_impl_no_block __attribute__((unused)))

#if defined(__cplusplus)
#define TEFF_IMPL_ENTRY(name) static const teff_impl_entry name = {[] TEFF_IMPL_ENTRY_PARAMETERS
#define TEFF_IMPL_END_ENTRY , nullptr};

#elif defined(__BLOCKS__)
/* A block holds this address for a runtime that copies blocks. None of these is copied, so there need be none. */
// NOLINTBEGIN(bugprone-reserved-identifier,misc-definitions-in-headers)
extern void *_NSConcreteGlobalBlock[32];
__attribute__((weak, visibility("hidden"))) void *_NSConcreteGlobalBlock[32] = {NULL};
// NOLINTEND(bugprone-reserved-identifier,misc-definitions-in-headers)

static inline __attribute__((unused)) void teff_impl_call_block(const teff_impl_task *task, const void *block) {
  (__extension__(void (^)(const teff_impl_task *))block)(task);
}

#define TEFF_IMPL_ENTRY(name)                                                                                          \
  static const teff_impl_entry name = {teff_impl_call_block, (const void *)^(const teff_impl_task *teff_impl_given)
#define TEFF_IMPL_END_ENTRY };

#elif defined(__clang__)
/* An editor that reads gcc's options with clang can check this. It does not link. */
void teff_impl_a_kernel_file_needs_fblocks(const teff_impl_task *task, const void *block);
#define TEFF_IMPL_ENTRY(name)                                                                                          \
  static const teff_impl_entry name = {teff_impl_a_kernel_file_needs_fblocks, NULL};                                   \
  for (const teff_impl_task *teff_impl_given = NULL; false;)
#define TEFF_IMPL_END_ENTRY

#else
/* Before a nested function is defined, gcc takes its address for a constant. Taken in a statement, it would need a
   trampoline at -O0, and so an executable stack. */
#define TEFF_IMPL_ENTRY(name)                                                                                          \
  auto void name##_code(const teff_impl_task *, const void *);                                                         \
  static const teff_impl_entry name = {name##_code, NULL};                                                             \
  void name##_code TEFF_IMPL_ENTRY_PARAMETERS
#define TEFF_IMPL_END_ENTRY
#endif
// clang-format on

#endif
