# Running out of memory, and many host threads. Both need a static copy of the library that calls watch.c's allocators.
if(NOT CMAKE_OBJCOPY OR CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  teff_add_skipped_test(allocation_failures "this needs objcopy, and objects of machine code")
  return()
endif()

add_library(test_watch STATIC stress/watch.c)
set(renames "")
foreach(name malloc calloc realloc aligned_alloc strdup tsearch free)
  list(APPEND renames --redefine-sym=${name}=watched_${name})
endforeach()
if(NOT TEFF_BACKEND STREQUAL openmp)
  string(TOLOWER ${TEFF_IMPL_LANGUAGE} vendor)
  string(REPLACE cxx sim vendor ${vendor})
  target_compile_definitions(test_watch PRIVATE VENDOR=${vendor})
  foreach(name Malloc MallocManaged HostAlloc StreamCreateWithFlags EventCreateWithFlags Free FreeHost StreamDestroy
          EventDestroy)
    list(APPEND renames --redefine-sym=${vendor}${name}=watched_${name})
  endforeach()
  list(TRANSFORM renames REPLACE "=hipHostAlloc=" "=hipHostMalloc=")
  list(TRANSFORM renames REPLACE "=hipFreeHost=" "=hipHostFree=")
endif()

# Links the whole of a watched copy of `library` ahead of the original, which then has nothing left to add.
function(teff_watch_library target library)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/lib${library}_watched.a)
  if(NOT TARGET ${library}_watched)
    add_custom_command(OUTPUT ${copy} COMMAND ${CMAKE_COMMAND} -E rm -f ${copy}
                       COMMAND ${CMAKE_AR} qc ${copy} $<TARGET_OBJECTS:${library}>
                       COMMAND ${CMAKE_OBJCOPY} ${renames} ${copy} DEPENDS ${library} COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${library}_watched DEPENDS ${copy})
  endif()
  add_dependencies(${target} ${library}_watched)
  target_link_options(${target} PRIVATE LINKER:--whole-archive,${copy},--no-whole-archive)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${copy})
endfunction()

target_link_libraries(test_watch PUBLIC Teff::teff)
add_library(test_refusals STATIC stress/refusals.c)
target_link_libraries(test_refusals PUBLIC test_harness test_watch)

teff_add_test(allocation_failures KERNELS stress/allocations.c LIBRARIES test_refusals)
teff_watch_library(test_allocation_failures teff)

add_test(NAME allocation_failures_with_tools COMMAND test_allocation_failures)
set_tests_properties(allocation_failures_with_tools PROPERTIES SKIP_RETURN_CODE 77
                     ENVIRONMENT "TEFF_TRACE=/dev/null;TEFF_PROFILE=1;TEFF_TEST_BRIEF=1")

teff_add_test(host_threads KERNELS stress/threads.c LIBRARIES test_watch)
teff_watch_library(test_host_threads teff)

if(NOT TEFF_BACKEND STREQUAL openmp)
  teff_add_test(start_failures HOST stress/start.c LIBRARIES test_watch)
  teff_watch_library(test_start_failures teff)
endif()

if(TARGET Teff::mpi)
  add_executable(test_mpi_allocation_failures stress/mpi_allocations.c)
  target_link_libraries(test_mpi_allocation_failures PRIVATE test_refusals Teff::mpi)
  teff_watch_library(test_mpi_allocation_failures teff_mpi)
  teff_watch_library(test_mpi_allocation_failures teff)
  add_test(NAME mpi_allocation_failures COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 1
           $<TARGET_FILE:test_mpi_allocation_failures>)
  teff_mark_mpi_test(mpi_allocation_failures)
  add_test(NAME mpi_partner_without_memory COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2
           $<TARGET_FILE:test_mpi_allocation_failures>)
  teff_mark_mpi_test(mpi_partner_without_memory TEFF_TEST_PARTNER=1)
endif()
