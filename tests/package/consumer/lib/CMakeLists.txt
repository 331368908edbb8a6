set(TEFF_CPU_ARCH "")
add_library(fast STATIC)
teff_target_kernels(fast PRIVATE fast.c FP_MODEL FAST)
