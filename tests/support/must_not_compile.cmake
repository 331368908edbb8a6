# Run with -P. Builds TARGET in BUILD, and succeeds only if that fails with output that matches REGEX.
set(ENV{LC_ALL} C)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${BUILD} --target ${TARGET} RESULT_VARIABLE failed
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT failed)
  message(FATAL_ERROR "It compiled:\n${output}")
elseif(NOT output MATCHES "${REGEX}")
  message(FATAL_ERROR "It failed without saying '${REGEX}':\n${output}")
endif()

# With BRIEFLY, it must also say so once, and not list the macros behind the launch.
string(REGEX MATCHALL ": error: " errors "${output}")
string(REGEX MATCHALL "note: " notes "${output}")
list(LENGTH errors errors)
list(LENGTH notes notes)
if(BRIEFLY AND (NOT errors EQUAL 1 OR notes GREATER 4))
  message(FATAL_ERROR "It gave ${errors} errors and ${notes} notes:\n${output}")
endif()
