# Run with -P. Reads `PROGRAM --json` with CMake's own JSON parser.
execute_process(COMMAND ${PROGRAM} --json OUTPUT_VARIABLE json COMMAND_ERROR_IS_FATAL ANY)

function(expect expected)
  string(JSON found GET "${json}" ${ARGN})
  if(NOT found STREQUAL expected)
    message(FATAL_ERROR "${ARGN} is ${found}, not ${expected}")
  endif()
endfunction()

expect(${BACKEND} backend)
expect(0 device number)
expect(24 traits float digits)
expect(inf traits double infinity)
expect(-128 traits "signed char" finite_min)
expect(18446744073709551615 traits "unsigned long long" finite_max)
