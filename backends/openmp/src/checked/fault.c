/* Explaining a memory fault, and then passing it on to the handler that would have had it. */
#define _GNU_SOURCE
#include "checked.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

/* The handlers that this one has displaced. The latest may well call this one in its turn. */
static struct sigaction first, latest;
static bool installed;

static atomic_flag explained = ATOMIC_FLAG_INIT;

/* The fault is never within the C library's formatting or this file's lock, so both are safe here. */
static bool explain(const char *address) {
  const teff_impl_launch *const launch = *teff_impl_current_launch();
  char who[200] = "teff: host code", line[700];
  if (launch) snprintf(who, sizeof who, "%s(%s): the kernel", launch->call, launch->kernel);
  teff_impl_lock_blocks();
  const teff_impl_checked_block *block = teff_impl_find_block(address);
  const teff_impl_checked_block *const overrun = block ? NULL : teff_impl_find_wall(address);
  const bool guarded = overrun || (block && (block->closed || block->sealed));
  if (!block && launch) block = teff_impl_find_freed_block(address);
  if (overrun) {
    snprintf(line, sizeof line, "%s ran past the end of %s, to byte %td\n", who, teff_impl_describe_block(overrun).text,
             address - overrun->start);
  } else if (block) {
    const bool early = !block->freed && block->space == TEFF_MANAGED;
    snprintf(line, sizeof line, "%s touched byte %td of %s, %s%s\n", who, address - block->start,
             teff_impl_describe_block(block).text,
             block->freed ? "which has been freed"
             : early      ? "with no wait since "
                          : "which only kernels can reach",
             early ? block->user : "");
  } else {
    snprintf(line, sizeof line, "%s touched the address %p, which is in no allocation\n", who, (const void *)address);
  }
  if ((guarded || launch) && !atomic_flag_test_and_set(&explained)) (void)!write(STDERR_FILENO, line, strlen(line));
  teff_impl_unlock_blocks();
  return guarded;
}

static void handle(int number, siginfo_t *info, void *context) {
  const int error = errno;
  const bool opened = info->si_code > 0 && teff_impl_open_after_fault(info->si_addr);
  errno = error;
  if (opened) return;
  /* The kernel leaves si_errno at 0, so it can count how often this one fault has come round. */
  const int visits = info->si_errno++;
  const bool sent = info->si_code <= 0, ours = !sent && explain(info->si_addr);
  const struct sigaction next = visits == 0 ? latest : first;
  const bool handled = visits < 4 && next.sa_handler != SIG_DFL && next.sa_handler != SIG_IGN;
  if (!handled || ((unsigned)next.sa_flags & SA_RESETHAND)) signal(number, SIG_DFL);
  if (handled && (next.sa_flags & SA_SIGINFO))
    next.sa_sigaction(number, info, context);
  else if (handled)
    next.sa_handler(number);
  else if (sent)
    raise(number);
  /* Returning repeats the access, so a debugger or a core file shows its line. */
  if (ours) signal(number, SIG_DFL);
}

static bool is_in_front(struct sigaction *current) {
  return sigaction(SIGSEGV, NULL, current) == 0 && current->sa_sigaction == handle;
}

void teff_impl_watch_faults(void) {
  struct sigaction current;
  if (is_in_front(&current)) return;
  teff_impl_lock_blocks();
  if (!is_in_front(&current)) {
    latest = current;
    if (!installed) first = current;
    installed = true;
    const struct sigaction mine = {
        .sa_sigaction = handle, .sa_mask = current.sa_mask, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &mine, NULL);
  }
  teff_impl_unlock_blocks();
}

void teff_impl_enter_device(const teff_impl_launch *launch) {
  if (teff_impl_open_device(launch)) teff_impl_watch_faults();
}

/* A plugin that holds Teff may be unloaded. */
static __attribute__((destructor)) void stop_watching(void) {
  struct sigaction current;
  if (is_in_front(&current)) sigaction(SIGSEGV, &latest, NULL);
}
