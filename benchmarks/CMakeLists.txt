# The benchmarks take long to compile, so only this target builds them.
add_custom_target(benchmarks)

add_library(bench_support STATIC EXCLUDE_FROM_ALL support/bench.c support/output.c support/timing.c)
teff_target_kernels(bench_support PRIVATE support/limits.c)
target_include_directories(bench_support PUBLIC support)
include(support/Kokkos.cmake)

# Toolkits can be installed without cuRAND, and only building a benchmark against it may fail for that.
set(BENCH_CURAND $<TARGET_NAME_IF_EXISTS:CUDA::curand>)

# teff_add_benchmark(<name> KERNELS <file>... [HOST <file>...] [CUDA <file>...] [OPENMP <file>...]
#                    [LIBRARIES <library>...] [RANKS <count>...])
# CUDA files are peers, built only where kernels run on an NVIDIA GPU; there BENCH_CUDA is defined. OPENMP files are
# peers for that backend, and get all that the first kernel file gets, and contraction too. The report runs a benchmark
# with RANKS under MPI, once for each count.
function(teff_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "KERNELS;HOST;CUDA;OPENMP;LIBRARIES;RANKS")
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${arg_HOST})
  teff_target_kernels(bench_${name} PRIVATE ${arg_KERNELS})
  target_link_libraries(bench_${name} PRIVATE bench_support ${arg_LIBRARIES})
  if(CMAKE_CUDA_COMPILER_LOADED)
    target_sources(bench_${name} PRIVATE ${arg_CUDA})
    target_compile_definitions(bench_${name} PRIVATE BENCH_CUDA)
  elseif(TEFF_BACKEND STREQUAL openmp AND arg_OPENMP)
    list(GET arg_KERNELS 0 first)
    get_property(options SOURCE ${first} PROPERTY COMPILE_OPTIONS)
    list(FILTER options EXCLUDE REGEX "TEFF_IMPL_LIBM|-fno-builtin") # a peer calls the platform's own maths
    target_sources(bench_${name} PRIVATE ${arg_OPENMP})
    set_property(SOURCE ${arg_OPENMP} PROPERTY COMPILE_OPTIONS ${options} -ffp-contract=fast)
  endif()
  add_dependencies(benchmarks bench_${name})
  list(JOIN arg_RANKS ", " ranks)
  set_property(GLOBAL APPEND PROPERTY TEFF_BENCHMARKS
               "\"${name}\": {\"path\": \"$<TARGET_FILE:bench_${name}>\", \"ranks\": [${ranks}]}")
endfunction()

# teff_add_scaling_script(<name> <script> <target>...)
# A Python script that runs the targets under MPI and prints Markdown. It takes the build tree, and --ranks.
function(teff_add_scaling_script name script)
  add_dependencies(benchmarks ${ARGN})
  set_property(GLOBAL APPEND PROPERTY TEFF_BENCHMARKS
               "\"${name}\": {\"path\": \"${CMAKE_CURRENT_SOURCE_DIR}/${script}\", \"ranks\": [1, 4, 16]}")
endfunction()

teff_add_subdirectories(.)

# What the report needs to know of this build.
get_property(programs GLOBAL PROPERTY TEFF_BENCHMARKS)
get_property(compilations GLOBAL PROPERTY TEFF_COMPILATIONS)
list(JOIN programs ",\n    " programs)
list(JOIN compilations ",\n    " compilations)
set(compiler "${CMAKE_${TEFF_IMPL_LANGUAGE}_COMPILER_ID} ${CMAKE_${TEFF_IMPL_LANGUAGE}_COMPILER_VERSION}")
file(READ support/manifest.json.in manifest)
string(CONFIGURE "${manifest}" manifest @ONLY)
file(GENERATE OUTPUT manifest$<$<BOOL:${CMAKE_CONFIGURATION_TYPES}>:-$<CONFIG>>.json CONTENT "${manifest}")
