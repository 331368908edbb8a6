/* Teff's lgamma leaves the global signgam alone, as items would race for it, so a file that reads it must be told. */
#ifndef TEFF_LIBM_SIGNGAM_H
#define TEFF_LIBM_SIGNGAM_H

#ifdef __cplusplus
#define TEFF_IMPL_LIBM_EXTERN extern "C"
#else
#define TEFF_IMPL_LIBM_EXTERN extern
#endif

#if defined(_DEFAULT_SOURCE) || defined(_XOPEN_SOURCE)
#if __has_attribute(unavailable)
TEFF_IMPL_LIBM_EXTERN int signgam
    __attribute__((unavailable("lgamma does not set it in a kernel file; take the sign of tgamma")));
#else
TEFF_IMPL_LIBM_EXTERN int signgam __asm__("teff_impl_lgamma_sets_no_signgam_in_a_kernel_file");
#endif
#endif

#endif
