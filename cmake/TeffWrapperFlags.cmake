# A C compiler such as mpicc or Cray's cc is a wrapper, which adds folders of headers, and libraries. A kernel file is C
# too, so the GPU's compiler must be given them.

# Sets `folders` to those that come before the compiler's own.
function(teff_impl_wrapper_folders folders)
  set(added "")
  foreach(folder IN LISTS CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES)
    if(EXISTS "${folder}/stddef.h" OR EXISTS "${folder}/math.h")
      break()
    elseif(NOT folder IN_LIST CMAKE_${TEFF_IMPL_LANGUAGE}_IMPLICIT_INCLUDE_DIRECTORIES)
      list(APPEND added "${folder}")
    endif()
  endforeach()
  set(${folders} "${added}" PARENT_SCOPE)
endfunction()

# Sets `files` to the libraries that come before the compiler's own.
function(teff_impl_wrapper_libraries files)
  set(added "")
  foreach(name IN LISTS CMAKE_C_IMPLICIT_LINK_LIBRARIES)
    if(name MATCHES "^(gcc|gcc_s|c)$")
      break()
    elseif(name MATCHES "^((a|hwa|l|t|ub)san|gomp|i?omp5?|gcov)$") # from an option in CMAKE_C_FLAGS, not from a wrapper
      continue()
    elseif(NOT name IN_LIST CMAKE_${TEFF_IMPL_LANGUAGE}_IMPLICIT_LINK_LIBRARIES)
      unset(teff_impl_file)
      find_library(teff_impl_file ${name} PATHS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH
                   NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
      if(teff_impl_file)
        list(APPEND added "${teff_impl_file}")
      endif()
    endif()
  endforeach()
  set(${files} "${added}" PARENT_SCOPE)
endfunction()

function(teff_impl_follow_wrapper target)
  teff_impl_wrapper_folders(folders)
  teff_impl_wrapper_libraries(libraries)
  list(TRANSFORM folders REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:${TEFF_IMPL_LANGUAGE}>:\\1>")
  target_include_directories(${target} SYSTEM PRIVATE ${folders})
  teff_impl_link_privately(${target} ${libraries})
endfunction()
