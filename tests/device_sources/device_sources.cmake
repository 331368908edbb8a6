# Device sources. The files under physics/ stand for an existing code, and are not valid C++.
teff_impl_find_device_compiler(missing)
if(missing)
  teff_add_skipped_test(device_sources "they need ${missing}")
  return()
endif()

# teff_add_device_sources(<target> <file>...)
function(teff_add_device_sources target)
  list(TRANSFORM ARGN PREPEND device_sources/)
  teff_target_device_sources(${target} PRIVATE ${ARGN})
endfunction()

# teff_add_device_source_test(<name> [<file under physics/>...])
function(teff_add_device_source_test name)
  teff_add_test(device_${name})
  list(TRANSFORM ARGN PREPEND physics/)
  teff_add_device_sources(test_device_${name} ${name}.c ${ARGN})
endfunction()

teff_add_device_source_test(language language.c layouts.c)
teff_add_device_source_test(maths maths.c old_maths.c spectra.c)
set_property(SOURCE device_sources/physics/old_maths.c PROPERTY COMPILE_OPTIONS -std=c89
             $<$<C_COMPILER_ID:IntelLLVM>:-D__PURE_SYS_C99_HEADERS__>) # Intel's own <math.h> knows no C89
teff_add_device_source_test(function_pointers eos.c)
teff_add_device_source_test(globals parameters.c opacity.c eos.c)
teff_add_device_source_test(pointers_to_globals materials.c)
teff_add_device_source_test(habits habits.c)
if(TEFF_SANITIZE MATCHES undefined) # C leaves a pointer before an array undefined
  target_compile_options(test_device_habits PRIVATE -fno-sanitize=bounds)
endif()
teff_add_device_source_test(launches launched.c tallies.c)
teff_repeat_with_threads(device_launches NUM_THREADS=3)

add_library(test_device_archive STATIC)
teff_add_device_sources(test_device_archive archived.c physics/eos.c physics/opacity.c physics/layouts.c
                        physics/habits.c)
teff_add_device_source_test(library)
target_link_libraries(test_device_library PRIVATE test_device_archive)

add_executable(test_device_endings)
teff_add_device_sources(test_device_endings endings.c physics/guards.c)

# teff_add_device_ending(<case> <status on OpenMP> <what it prints> <what a GPU's failure says>)
# On a GPU the item stops there, the wait fails, and Teff stays usable.
function(teff_add_device_ending case status printed failure)
  set(regex "^good cells became 2\n${printed}")
  if(NOT TEFF_BACKEND STREQUAL openmp)
    set(status 0)
    set(regex "${failure}.*\nthe wait gave a failure, and the cell is -0.25\nthen it became 8\n$")
    if(NOT case STREQUAL assert)
      string(PREPEND regex "^good cells became 2\n${printed}teff_fence: .*")
    endif()
  endif()
  teff_add_output_test(device_ending_${case} "${regex}" test_device_endings ${case} STATUS ${status})
endfunction()

teff_add_device_ending(exit 3 "cell 37 has density -0.25\n" "exit.*3")
teff_add_device_ending(abort 134 "cell 37 has density -0.25\n" "abort")
teff_add_device_ending(assert 134 ".*density >= 0" "density >= 0")
teff_add_device_ending(die 4 "fatal: cell 37 has density -0.25\n" "exit.*4")
teff_add_output_test(device_ending_warning "\ncell 37 has density -0.25\nthe wait gave success, and the cell is 0\n"
                     test_device_endings warning)
string(JOIN "\n" printed "^-7 7     7 7  : 007 -7 7 -35000000000 1099511627776 7" "103 0XAB 11 h cell7 cel   text %"
       "0.875000 7.00e[+]02 3.5 7E-10 0x1p-1    0.143" plain cell7 last waited "$")
teff_add_output_test(device_printing "${printed}" test_device_endings print)

# teff_add_device_refusal(<name> <case> <regex>)
# Passes if the program fails to build with a message that names the chain of calls and matches.
function(teff_add_device_refusal name case regex)
  set(target misuse_device_${name})
  add_executable(${target} EXCLUDE_FROM_ALL)
  teff_add_device_sources(${target} refused.c physics/host_only.c)
  target_compile_definitions(${target} PRIVATE CASE=${case})
  set(chain "kernel -> helper -> culprit")
  teff_add_failing_build(${target} ${target} "${chain}.*${regex}|${regex}.*${chain}")
endfunction()

if(NOT TEFF_BACKEND STREQUAL openmp)
  teff_add_device_refusal(fopen 1 "-> fopen")
  teff_add_device_refusal(malloc 2 "-> malloc")
  teff_add_device_refusal(long_double 3 "long double")
  teff_add_device_refusal(assembly 4 "inline assembly")
  teff_add_device_refusal(thread_local 5 "per_thread")
  teff_add_device_refusal(vla 6 "variable-length array")
  teff_add_device_refusal(ambiguous_static 7 "static variable calls")
  teff_add_device_refusal(wide_integer 8 "128-bit")
endif()
