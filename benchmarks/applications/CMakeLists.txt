# Teff's side of each row is the example's own file.
set(examples ${PROJECT_SOURCE_DIR}/examples)
teff_add_benchmark(applications
                   KERNELS ${examples}/molecular_dynamics/fluid.c ${examples}/asian_option/paths.c
                           ${examples}/neutron_transport/slab.c ${examples}/conjugate_gradients/solver.c
                           ${examples}/landau/step.c replayed_gradients.c
                   HOST main.c dynamics.c option.c transport.c gradients.c plasma.c
                   CUDA cuda_peers.cu OPENMP openmp_peers.c)
target_include_directories(bench_applications PRIVATE ${examples} ${examples}/support/one_rank)
teff_add_kokkos_peers(applications kokkos_peers.cpp)

# Only with this does a CPU's peer get the vector maths of the C library, and SIMD in its sums.
if(TEFF_BACKEND STREQUAL openmp)
  set_property(SOURCE openmp_peers.c kokkos_peers.cpp APPEND PROPERTY COMPILE_OPTIONS -ffast-math)
endif()

if(TEFF_BACKEND STREQUAL openmp AND TARGET neutron_transport)
  teff_add_scaling_script(weak_scaling weak_scaling.py neutron_transport conjugate_gradients)
endif()
