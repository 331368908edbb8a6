# Lets an application include <teff/mpi.h>: the real one if MPI was found, and otherwise a stand-in for one rank.
function(example_use_mpi target)
  if(TARGET Teff::mpi)
    target_link_libraries(${target} PRIVATE Teff::mpi)
  else()
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/one_rank)
  endif()
endfunction()
