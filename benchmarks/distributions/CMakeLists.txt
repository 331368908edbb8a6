teff_add_benchmark(distributions KERNELS draws.c CUDA curand.cu)

# Kokkos's package needs C++, so the search is made only when someone has said where to look.
if(Kokkos_DIR OR Kokkos_ROOT OR DEFINED ENV{Kokkos_ROOT})
  enable_language(CXX)
  set(CMAKE_CXX_EXTENSIONS OFF)
  find_package(Kokkos COMPONENTS separable_compilation)
  # A Kokkos for CUDA caches 98 here, and CMake then compiles the whole project's CUDA files as C++03.
  unset(CMAKE_CXX_STANDARD_DEFAULT CACHE)
endif()
if(NOT Kokkos_FOUND)
  return()
endif()

string(TOUPPER ${TEFF_BACKEND} device)
if(CMAKE_CUDA_COMPILER_LOADED)
  set(device CUDA)
endif()
if(NOT device IN_LIST Kokkos_DEVICES)
  message(WARNING "bench_kokkos_pools is not built: it needs Kokkos for ${device}, and this one has ${Kokkos_DEVICES}.")
  return()
endif()

add_library(kokkos_pools_peer STATIC kokkos.cpp)
target_link_libraries(kokkos_pools_peer PRIVATE Kokkos::kokkos)
target_include_directories(kokkos_pools_peer PRIVATE ${PROJECT_SOURCE_DIR}/base/include)
kokkos_compilation(TARGET kokkos_pools_peer)
if(device STREQUAL OPENMP) # the options that Teff's kernels get
  target_compile_options(kokkos_pools_peer PRIVATE -fno-math-errno -fno-trapping-math
                         -march=$<IF:$<BOOL:${TEFF_CPU_ARCH}>,${TEFF_CPU_ARCH},native>)
endif()
teff_add_benchmark(kokkos_pools KERNELS pools.c LIBRARIES kokkos_pools_peer)
kokkos_compilation(TARGET bench_kokkos_pools)
