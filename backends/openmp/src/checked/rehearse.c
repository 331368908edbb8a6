/* Finding out whether a kernel follows a host pointer. A copy of the process moves each suspect word by a constant, to
   a twin of its target that cannot be touched, and runs the launch on one thread. Only a fault in a twin counts against
   the kernel. Whatever else comes of changing a word that was a number ends with the copy. */
#define _GNU_SOURCE
#include "reach.h"

#include <teff/core/error.h>

#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* A changed number may make a loop endless, and a thread that was not copied may have held a lock. */
enum { MOST_CPU_SECONDS = 2, MOST_SECONDS = 10 };

/* Mappings that lie this close share a twin, so that differences between their addresses stay as they are. */
enum { GAP_BYTES = 1 << 30, MARGIN_BYTES = 1 << 26, MOST_TWINS = 64 };

enum { MOST_LINKS_NAMED = 3 };

typedef struct {
  uintptr_t begin, bytes;
  char *pages;
} twin;

/* Set in the copy alone. */
static struct {
  const teff_impl_checked_launch *checked;
  teff_impl_reach reach;
  teff_impl_finding *finding; /* shared with the original */
  twin twins[MOST_TWINS];
  size_t twin_count;
} copy;

bool teff_impl_is_rehearsal(void) { return copy.checked != NULL; }

static const teff_impl_link *link_to(const teff_impl_reach *reach, size_t holder) {
  return holder ? (const teff_impl_link *)reach->blocks.items + holder - 1 : NULL;
}

static const teff_impl_checked_block *block_of(const teff_impl_reach *reach, const teff_impl_link *link) {
  return link->holder ? teff_impl_find_block(link_to(reach, link->holder)->value) : NULL;
}

/* A GPU's kernel may store the address of a constant or of a function, and a later one follow it. */
static const teff_impl_mapping *forbidden_target(const teff_impl_reach *reach, const teff_impl_link *suspect,
                                                 const teff_impl_list *mappings) {
  if (teff_impl_is_open_global(suspect->value)) return NULL;
  const teff_impl_mapping *const target = teff_impl_find_mapping(mappings, (uintptr_t)suspect->value);
  if (!target || target->writable || !target->readable) return target;
  const teff_impl_checked_block *const holder = block_of(reach, suspect);
  return holder && holder->launched ? NULL : target;
}

/* The nearest suspect at or below the address, or failing that the nearest above it. */
static const teff_impl_link *blame(uintptr_t address, const twin *in) {
  const teff_impl_link *const suspects = copy.reach.suspects.items, *best = NULL;
  uintptr_t least = UINTPTR_MAX;
  for (size_t n = 0; n < copy.reach.suspects.count; n++) {
    const uintptr_t value = (uintptr_t)suspects[n].value;
    const uintptr_t distance = value <= address ? address - value : in->bytes + (value - address);
    if (value - in->begin < in->bytes && distance < least) least = distance, best = &suspects[n];
  }
  return best;
}

/* The path runs backwards, so that a long one loses the part that the argument's number already tells. */
static void explain(const char *address, const teff_impl_link *link) {
  teff_impl_obstacle why;
  if (!link || !teff_impl_find_obstacle(copy.checked->launch->call, address, &why)) return;
  const teff_impl_argument *const argument = &copy.checked->arguments[link->argument - 1];
  char *const text = copy.finding->text;
  const size_t room = sizeof copy.finding->text;
  snprintf(text, room, "argument %zu leads the kernel to %s", link->argument, why.text);
  const char *joint = ", by the pointer at";
  for (int named = 0; link; link = link_to(&copy.reach, link->holder), joint = ", after that at", named++) {
    const teff_impl_checked_block *const holder = block_of(&copy.reach, link);
    const size_t used = strlen(text);
    if (holder && named < MOST_LINKS_NAMED)
      snprintf(text + used, room - used, "%s byte %td of %s", joint, link->word - holder->start,
               teff_impl_describe_block(holder).text);
    else if (holder && named == MOST_LINKS_NAMED)
      snprintf(text + used, room - used, ", after others");
    else if (!holder && !argument->is_pointer)
      snprintf(text + used, room - used, "%s byte %td of the argument", joint,
               link->word - (const char *)argument->value);
  }
}

static void on_fault(int number, siginfo_t *info, void *context) {
  (void)number, (void)context;
  if (teff_impl_open_after_fault(info->si_addr)) return;
  for (const twin *in = copy.twins; in < copy.twins + copy.twin_count; in++) {
    const uintptr_t offset = (uintptr_t)info->si_addr - (uintptr_t)in->pages, address = in->begin + offset;
    if (offset < in->bytes) explain((const char *)address, blame(address, in)); // NOLINT(performance-no-int-to-ptr)
  }
  _Exit(0);
}

static const twin *twin_for(const teff_impl_mapping *target, const teff_impl_list *mappings) {
  for (const twin *known = copy.twins; known < copy.twins + copy.twin_count; known++)
    if (target->begin - known->begin < known->bytes) return known;
  const teff_impl_mapping *const all = mappings->items, *first = target, *last = target;
  while (first > all && first->begin - first[-1].end < GAP_BYTES) first--;
  while (last + 1 < all + mappings->count && last[1].begin - last->end < GAP_BYTES) last++;
  twin added = {first->begin - MARGIN_BYTES, last->end - first->begin + 2 * (uintptr_t)MARGIN_BYTES, NULL};
  added.pages = mmap(NULL, added.bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (added.pages == MAP_FAILED || copy.twin_count == MOST_TWINS) return NULL;
  copy.twins[copy.twin_count] = added;
  return &copy.twins[copy.twin_count++];
}

static void move_suspects(const teff_impl_list *mappings) {
  teff_impl_link *const suspects = copy.reach.suspects.items;
  size_t moved = 0;
  for (size_t n = 0; n < copy.reach.suspects.count; n++) {
    const teff_impl_mapping *const target = forbidden_target(&copy.reach, &suspects[n], mappings);
    const twin *const to = target ? twin_for(target, mappings) : NULL;
    if (!to) continue;
    const char *const value = to->pages + ((uintptr_t)suspects[n].value - to->begin);
    memcpy(suspects[n].word, &value, sizeof value);
    suspects[moved++] = suspects[n];
  }
  copy.reach.suspects.count = moved;
}

static void leave(void) { _Exit(0); }

static void leave_on_error(teff_status status, const char *message, void *context) {
  (void)status, (void)message, (void)context;
  leave();
}

/* None of the program's handlers may run. All signals are blocked so far, and a fault that is blocked just ends it. */
static void take_over_signals(void) {
  const struct sigaction fault = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
  sigaction(SIGSEGV, &fault, NULL);
  sigset_t allowed;
  sigemptyset(&allowed);
  sigaddset(&allowed, SIGSEGV);
  const int endings[] = {SIGABRT, SIGALRM, SIGPROF};
  for (size_t n = 0; n < sizeof endings / sizeof *endings; n++) {
    signal(endings[n], SIG_DFL);
    sigaddset(&allowed, endings[n]);
  }
  pthread_sigmask(SIG_UNBLOCK, &allowed, NULL);
  alarm(MOST_SECONDS);
  setitimer(ITIMER_PROF, &(const struct itimerval){.it_value.tv_sec = MOST_CPU_SECONDS}, NULL);
}

static void close_files(void) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, 0, ~0u, 0) == 0) return;
#endif
  for (int file = 0; file < FD_SETSIZE; file++) close(file); /* before Linux 5.9 */
}

/* The copy must leave no mark: no output, no core file, no write to shared memory, and no other victim if memory runs
   out. */
static void isolate(const teff_impl_list *mappings) {
  take_over_signals();
  (void)!write(open("/proc/self/oom_score_adj", O_WRONLY), "1000", 4);
  close_files();
  prctl(PR_SET_DUMPABLE, 0);
  const teff_impl_mapping *const each = mappings->items;
  for (size_t n = 0; n < mappings->count; n++)
    if (each[n].shared && each[n].writable) // NOLINTNEXTLINE(performance-no-int-to-ptr)
      mprotect((void *)each[n].begin, each[n].end - each[n].begin, PROT_READ);
  teff_set_error_handler(leave_on_error, NULL);
  atexit(leave);
  omp_set_max_active_levels(0);
}

/* Unlike fork, this runs no library's handlers, sends no SIGCHLD, and is hidden from wait and from debuggers. qemu-user
   knows only fork's form. */
static pid_t copy_process(void) {
  const long child = syscall(SYS_clone, CLONE_UNTRACED, 0, 0, 0, 0);
  return (pid_t)(child < 0 && errno == EINVAL ? syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) : child);
}

static bool any_is_forbidden(const teff_impl_reach *reach, const teff_impl_list *mappings) {
  const teff_impl_link *const suspects = reach->suspects.items;
  for (size_t n = 0; n < reach->suspects.count; n++)
    if (forbidden_target(reach, &suspects[n], mappings)) return true;
  return false;
}

/* False in the copy. */
static bool run_copy(void) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t child = copy_process();
  if (child == 0) return false;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  while (child > 0 && waitpid(child, NULL, __WALL) < 0 && errno == EINTR) continue;
  return true;
}

teff_impl_finding teff_impl_rehearse(const teff_impl_checked_launch *checked, const teff_impl_reach *reach) {
  teff_impl_finding finding = {""};
  const teff_impl_list mappings = teff_impl_read_mappings();
  teff_impl_finding *const shared =
      any_is_forbidden(reach, &mappings)
          ? mmap(NULL, sizeof finding, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)
          : MAP_FAILED;
  if (shared != MAP_FAILED && run_copy()) {
    finding = *shared;
    munmap(shared, sizeof finding);
  } else if (shared != MAP_FAILED) {
    copy.checked = checked;
    copy.reach = *reach;
    copy.finding = shared;
    isolate(&mappings);
    move_suspects(&mappings);
  }
  teff_impl_end_list(mappings);
  return finding;
}
