# The subdirectory build takes this build's configuration.
set(options "")
foreach(name TEFF_BACKEND TEFF_HIP_PLATFORM TEFF_HIP_INCLUDE_DIR CMAKE_CUDA_COMPILER CMAKE_CUDA_ARCHITECTURES
        CMAKE_HIP_ARCHITECTURES)
  if(${name})
    string(APPEND options "set(${name} \"${${name}}\" CACHE STRING \"\")\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT consumer_options.cmake CONTENT "${options}")

set(common -DBACKEND=${TEFF_BACKEND} -DCC=${CMAKE_C_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/support/consume.cmake)
add_test(NAME package_installed COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} ${common})
add_test(NAME package_subdirectory COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
         -DOPTIONS=${CMAKE_CURRENT_BINARY_DIR}/consumer_options.cmake ${common})
set_tests_properties(package_installed package_subdirectory PROPERTIES LABELS package
                     SKIP_REGULAR_EXPRESSION "no[ \n]+usable[ \n]+GPU")
