# Run with -P. Builds TARGET in BUILD, and succeeds only if that fails with output that matches REGEX.
set(ENV{LC_ALL} C)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${BUILD} --target ${TARGET} RESULT_VARIABLE failed
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT failed)
  message(FATAL_ERROR "It compiled:\n${output}")
elseif(NOT output MATCHES "${REGEX}")
  message(FATAL_ERROR "It failed without saying '${REGEX}':\n${output}")
endif()
