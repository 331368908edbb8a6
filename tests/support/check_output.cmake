# Run with -P. Succeeds only if COMMAND ends with the status STATUS (default 0) and its output matches REGEX.
if(NOT STATUS)
  set(STATUS 0)
endif()
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
message("${output}")
if(NOT status STREQUAL STATUS OR NOT output MATCHES "${REGEX}")
  message(FATAL_ERROR "Expected the status ${STATUS} and '${REGEX}'; the status was ${status}.")
endif()
