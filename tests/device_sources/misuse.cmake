# A device source may be lax about pointers, but its launches may not.
teff_impl_find_device_compiler(missing)
if(missing)
  return()
endif()

function(teff_add_device_misuse name case regex)
  set(target misuse_device_${name})
  add_library(${target} OBJECT EXCLUDE_FROM_ALL)
  teff_target_device_sources(${target} PRIVATE core/misuse.c)
  target_compile_definitions(${target} PRIVATE CASE=${case})
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 12) # whose launches can only warn
    target_compile_options(${target} PRIVATE -Wpointer-sign -Werror)
  endif()
  teff_add_failing_build(${target} ${target} "${regex}")
endfunction()

teff_add_device_misuse(wrong_pointer 3 "incompatible pointer type")
teff_add_device_misuse(dropped_const 4 "discards 'const'|discards qualifiers")
teff_add_device_misuse(wrong_result 6 "incompatible pointer type")
teff_add_device_misuse(wrong_signedness 8 "differ in signedness|different sign")
