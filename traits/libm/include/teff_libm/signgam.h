/* Teff's lgamma leaves the global signgam alone, as items would race for it, so a file that reads it must be told. */
#ifndef TEFF_LIBM_SIGNGAM_H
#define TEFF_LIBM_SIGNGAM_H

#if defined(_DEFAULT_SOURCE) || defined(_XOPEN_SOURCE)
#if __has_attribute(unavailable)
extern int signgam __attribute__((unavailable("lgamma does not set it in a kernel file; take the sign of tgamma")));
#else
extern int signgam __asm__("teff_impl_lgamma_sets_no_signgam_in_a_kernel_file");
#endif
#endif

#endif
