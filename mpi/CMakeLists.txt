set(TEFF_MPI AUTO CACHE STRING "Build Teff::mpi: ON, OFF, or AUTO for when MPI is found")
if(TEFF_MPI STREQUAL AUTO)
  find_package(MPI 3.0 QUIET COMPONENTS C GLOBAL)
elseif(TEFF_MPI)
  find_package(MPI 3.0 REQUIRED COMPONENTS C GLOBAL)
endif()
if(NOT TEFF_MPI OR NOT MPI_C_FOUND)
  message(STATUS "Teff::mpi will not be built")
  return()
endif()

teff_add_component(mpi NEEDS MPI COMPONENTS C)
target_sources(teff_mpi PRIVATE src/allreduce.c src/context.c src/exchange.c src/init.c src/message.c src/shape.c)
target_link_libraries(teff_mpi PUBLIC MPI::MPI_C PRIVATE Threads::Threads)
# Kernel files are read as C++ for a GPU, where <mpi.h> would bring in its C++ bindings.
target_compile_definitions(teff_mpi INTERFACE "$<$<COMPILE_LANGUAGE:CUDA,HIP>:MPICH_SKIP_MPICXX>")

if(TEFF_IMPL_LANGUAGE STREQUAL CUDA)
  target_compile_definitions(teff_mpi PRIVATE TEFF_IMPL_OPEN_MPI_QUERY=MPIX_Query_cuda_support
                             TEFF_IMPL_MPICH_QUERY=MPIX_Query_cuda_support)
elseif(TEFF_IMPL_LANGUAGE STREQUAL HIP)
  target_compile_definitions(teff_mpi PRIVATE TEFF_IMPL_OPEN_MPI_QUERY=MPIX_Query_rocm_support
                             TEFF_IMPL_MPICH_QUERY=MPIX_Query_hip_support)
endif()
