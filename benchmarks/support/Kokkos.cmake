# Finds a Kokkos for the same kind of device as Teff's backend, and sets BENCH_KOKKOS if there is one.

# Kokkos's package needs C++, so the search is made only when someone has said where to look.
if(Kokkos_DIR OR Kokkos_ROOT OR DEFINED ENV{Kokkos_ROOT})
  enable_language(CXX)
  set(CMAKE_CXX_EXTENSIONS OFF)
  find_package(Kokkos COMPONENTS separable_compilation)
  # A Kokkos for CUDA caches 98 here, and CMake then compiles the whole project's CUDA files as C++03.
  unset(CMAKE_CXX_STANDARD_DEFAULT CACHE)
endif()

string(TOUPPER ${TEFF_BACKEND} kokkos_device)
if(CMAKE_CUDA_COMPILER_LOADED)
  set(kokkos_device CUDA)
endif()
if(Kokkos_FOUND AND kokkos_device IN_LIST Kokkos_DEVICES)
  set(BENCH_KOKKOS ON)
elseif(Kokkos_FOUND)
  message(WARNING "The Kokkos peers are not built: they need ${kokkos_device}, and this Kokkos has ${Kokkos_DEVICES}.")
endif()

# An object library of Kokkos code. On a CPU it gets the options that Teff's kernels get, and contraction too.
function(teff_add_kokkos_objects target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${target} PUBLIC Kokkos::kokkos)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/base/include)
  kokkos_compilation(TARGET ${target})
  if(kokkos_device STREQUAL CUDA)
    # Kokkos swaps the compiler for nvcc only if no launcher, such as ccache, stands before it.
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER "")
  elseif(kokkos_device STREQUAL OPENMP)
    target_compile_options(${target} PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=fast
                           -march=$<IF:$<BOOL:${TEFF_CPU_ARCH}>,${TEFF_CPU_ARCH},native>
                           $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-mprefer-vector-width=512>)
  endif()
endfunction()

# Adds a file of Kokkos peers to bench_<name>, and defines BENCH_KOKKOS there. Without Kokkos it does nothing.
function(teff_add_kokkos_peers name file)
  if(BENCH_KOKKOS)
    teff_add_kokkos_objects(kokkos_${name}_peers ${file})
    target_link_libraries(bench_${name} PRIVATE kokkos_${name}_peers)
    target_compile_definitions(bench_${name} PRIVATE BENCH_KOKKOS)
    kokkos_compilation(TARGET bench_${name})
  endif()
endfunction()
