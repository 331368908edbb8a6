target_sources(teff PRIVATE capture.c common.c copies.c keeper.c kokkos.c memory.c profile.c ranges.c
               region.c setup.c step.c trace.c)
target_link_libraries(teff PRIVATE ${CMAKE_DL_LIBS})

# NVTX is headers alone, so any backend can have it.
find_path(TEFF_NVTX_INCLUDE_DIR nvtx3/nvToolsExt.h HINTS ${CUDAToolkit_INCLUDE_DIRS} ENV CUDA_HOME ENV CUDA_PATH
          PATHS /usr/local/cuda PATH_SUFFIXES include)
if(TEFF_NVTX_INCLUDE_DIR)
  set_property(SOURCE ranges.c TARGET_DIRECTORY teff APPEND PROPERTY COMPILE_OPTIONS -DTEFF_IMPL_NVTX
               -idirafter${TEFF_NVTX_INCLUDE_DIR})
endif()
