teff_add_benchmark(applications KERNELS transport.c gradients.c replayed_gradients.c HOST main.c CUDA cuda_peers.cu
                   OPENMP openmp_peers.c)
target_include_directories(bench_applications PRIVATE ${PROJECT_SOURCE_DIR}/examples)
if(CMAKE_CUDA_COMPILER_LOADED OR TEFF_BACKEND STREQUAL openmp)
  target_compile_definitions(bench_applications PRIVATE HAS_PEERS)
endif()
if(TEFF_BACKEND STREQUAL openmp AND TARGET neutron_transport)
  teff_add_scaling_script(weak_scaling weak_scaling.py neutron_transport conjugate_gradients)
endif()
