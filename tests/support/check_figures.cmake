# Run with -P. Succeeds only if COMMAND does, and prints each of FIGURES. A figure is three entries: a regex for the
# text before a number, and the least and the most that the number may be.
execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE COMMAND_ERROR_IS_FATAL ANY)
while(FIGURES)
  list(POP_FRONT FIGURES before least most)
  string(REGEX MATCH "${before} +([-+.e0-9]+)" found "${output}")
  if(NOT found OR NOT CMAKE_MATCH_1 GREATER_EQUAL least OR NOT CMAKE_MATCH_1 LESS_EQUAL most)
    message(FATAL_ERROR "Expected ${least} to ${most} after '${before}', and found '${CMAKE_MATCH_1}'.")
  endif()
endwhile()
