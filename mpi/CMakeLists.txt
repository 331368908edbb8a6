set(TEFF_MPI AUTO CACHE STRING "Build Teff::mpi: ON, OFF, or AUTO for when MPI is found")
string(TOUPPER "${TEFF_MPI}" wanted)
if(NOT wanted MATCHES "^(AUTO|ON|OFF|TRUE|FALSE|YES|NO|1|0)$")
  message(FATAL_ERROR "TEFF_MPI is '${TEFF_MPI}'; set it to ON, OFF or AUTO.")
elseif(TEFF_MPI)
  find_package(MPI 3.0 QUIET COMPONENTS C GLOBAL)
  if(NOT MPI_C_FOUND AND NOT wanted STREQUAL AUTO)
    message(FATAL_ERROR "MPI 3.0 was not found; install libopenmpi-dev or another MPI, or set MPI_C_COMPILER to mpicc.")
  endif()
endif()
if(NOT TEFF_MPI OR NOT MPI_C_FOUND)
  message(STATUS "Teff::mpi will not be built")
  return()
endif()

teff_add_component(mpi NEEDS MPI COMPONENTS C)
target_sources(teff_mpi PRIVATE src/allreduce.c src/aware.c src/capture.c src/collective.c src/context.c src/end.c
               src/exchange.c src/finish.c src/headers.c src/init.c src/mailbox.c src/message.c src/names.c
               src/progress.c src/record.c src/transfers.c src/watch.c src/wire.c)
target_link_libraries(teff_mpi PUBLIC MPI::MPI_C PRIVATE Threads::Threads)
# An error ends all ranks even in a program that calls nothing here, so the linker must keep the library.
set(keep --undefined=teff_impl_mpi_cannot_return)
if(BUILD_SHARED_LIBS)
  string(JOIN "$<COMMA>" keep --push-state --no-as-needed $<TARGET_FILE:Teff::mpi> --pop-state)
  # MPI and the core keep pointers to its functions, also after a plugin that used it is unloaded.
  target_link_options(teff_mpi PRIVATE LINKER:-z,nodelete)
endif()
target_link_options(teff_mpi INTERFACE "$<HOST_LINK:LINKER:${keep}>")
# Kernel files are read as C++ for a GPU, where <mpi.h> would bring in its C++ bindings.
target_compile_definitions(teff_mpi INTERFACE "$<$<COMPILE_LANGUAGE:CUDA,HIP>:MPICH_SKIP_MPICXX>")

if(TEFF_IMPL_LANGUAGE STREQUAL CUDA)
  target_compile_definitions(teff_mpi PRIVATE TEFF_IMPL_OPEN_MPI_QUERY=MPIX_Query_cuda_support
                             TEFF_IMPL_MPICH_QUERY=MPIX_Query_cuda_support)
elseif(TEFF_IMPL_LANGUAGE STREQUAL HIP)
  target_compile_definitions(teff_mpi PRIVATE TEFF_IMPL_OPEN_MPI_QUERY=MPIX_Query_rocm_support
                             TEFF_IMPL_MPICH_QUERY=MPIX_Query_hip_support)
endif()
