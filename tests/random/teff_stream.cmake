# Passes if what teff-stream writes, as hexadecimal words and then any message, matches `regex`.
function(teff_add_stream_test name arguments regex)
  add_test(NAME stream_${name} COMMAND sh -c "\"$@\" ${arguments} | od -An -tx4" sh
           ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:teff-stream>)
  set_tests_properties(stream_${name} PROPERTIES PASS_REGULAR_EXPRESSION ${regex} SKIP_REGULAR_EXPRESSION
                       "no usable GPU")
endfunction()

if(TARGET teff-stream)
  # Random123's answers for a key of 0, at the counters 0 and 2^64.
  teff_add_stream_test(words "-s 0 -c 3 philox4x32_10" "^ 6627e8d5 e169c58d bc57ac4c\n$")
  teff_add_stream_test(interleaves "-s 0 -n 2 -c 4 -w philox4x32_10" "^ 6627e8d5 844515e1 e169c58d f08d6eaa\n$")
  teff_add_stream_test(bad_engine "philox" "there is no engine 'philox'")
  teff_add_stream_test(bad_number "-n 0 xorwow" "-n takes a number from 1 to 2147483647, not '0'")
endif()
