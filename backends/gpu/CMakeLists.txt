teff_headers(include)
teff_library_kernels(src/architecture.c src/array.c src/managed.c)
teff_library_kernels(src/device.c src/exact.c src/fill.c src/image.c src/launch.c src/log.c src/loop.c src/memory.c
                     src/mirror.c src/move.c src/move_kernels.c src/reduce.c src/run.c src/scan.c src/scratch.c
                     src/stream.c src/tape.c src/team.c src/wait.c)

# The vendor's sort is C++, so the wrapper reads it first.
teff_impl_add_kernel_files(teff src/radix.c vendor_radix.h "")
if(TEFF_BACKEND STREQUAL cuda OR TEFF_HIP_PLATFORM STREQUAL nvidia)
  target_include_directories(teff PRIVATE ../cuda/src)
elseif(TEFF_BACKEND STREQUAL hip)
  find_path(TEFF_ROCPRIM_INCLUDE_DIR rocprim/rocprim.hpp HINTS ${CMAKE_HIP_COMPILER_ROCM_ROOT} ENV ROCM_PATH
            PATHS /opt/rocm PATH_SUFFIXES include)
  if(NOT TEFF_ROCPRIM_INCLUDE_DIR)
    message(FATAL_ERROR "rocPRIM was not found; install librocprim-dev, or set TEFF_ROCPRIM_INCLUDE_DIR.")
  endif()
  target_include_directories(teff PRIVATE ../hip/src)
  target_include_directories(teff SYSTEM PRIVATE ${TEFF_ROCPRIM_INCLUDE_DIR})
endif()
