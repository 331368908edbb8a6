# The benchmarks take long to compile, so only this target builds them.
add_custom_target(benchmarks)

add_library(bench_support STATIC EXCLUDE_FROM_ALL)
teff_target_kernels(bench_support PRIVATE support/bench.c)
target_include_directories(bench_support PUBLIC support)

# teff_add_benchmark(<name> KERNELS <file>... [HOST <file>...] [CUDA <file>...] [LIBRARIES <library>...])
# CUDA files are peers, built only where kernels run on an NVIDIA GPU; there BENCH_CUDA is defined.
function(teff_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "KERNELS;HOST;CUDA;LIBRARIES")
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${arg_HOST})
  teff_target_kernels(bench_${name} PRIVATE ${arg_KERNELS})
  target_link_libraries(bench_${name} PRIVATE bench_support ${arg_LIBRARIES})
  if(CMAKE_CUDA_COMPILER_LOADED)
    target_sources(bench_${name} PRIVATE ${arg_CUDA})
    target_compile_definitions(bench_${name} PRIVATE BENCH_CUDA)
  endif()
  add_dependencies(benchmarks bench_${name})
endfunction()

teff_add_subdirectories(.)
