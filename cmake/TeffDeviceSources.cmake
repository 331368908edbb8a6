# teff_target_device_sources(<target> PRIVATE <file>... [FP_MODEL PRECISE|FAST])
#
# Adds C files to a target, whose kernels may then call their functions. From then on all the target's C files are
# compiled as C on every backend, and any of them may launch. The backend's Toolchain.cmake supplies
# teff_impl_use_device_sources(), which is called once for a target.
macro(teff_target_device_sources target)
  teff_impl_enable_language()
  teff_impl_target_device_sources(${target} ${ARGN})
endmacro()

function(teff_impl_target_device_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" FP_MODEL PRIVATE)
  list(JOIN ARGN " " given)
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_PRIVATE)
    message(FATAL_ERROR "teff_target_device_sources(${target} ${given}): write the target, PRIVATE and the C files, "
                        "then any FP_MODEL.")
  endif()
  foreach(file IN LISTS arg_PRIVATE)
    if(NOT file MATCHES "\\.[ch]$|>$")
      message(FATAL_ERROR "teff_target_device_sources(${target}): ${file} is not a C file.")
    endif()
  endforeach()
  target_sources(${target} PRIVATE ${arg_PRIVATE})
  teff_impl_prepare_target(arch teff_target_device_sources ${target} "${arg_FP_MODEL}")

  get_property(done TARGET ${target} PROPERTY TEFF_IMPL_HAS_DEVICE_SOURCES)
  if(done)
    return()
  endif()
  set_property(TARGET ${target} PROPERTY TEFF_IMPL_HAS_DEVICE_SOURCES ON)
  teff_impl_c_libm_options(libm)
  list(TRANSFORM libm REPLACE "(.+)" "$<$<NOT:${TEFF_IMPL_FAST}>:\\1>")
  set(level $<$<CONFIG:>:-O3>)
  teff_impl_unless_chosen(level -O ${target} C)
  teff_impl_add_c_options(${target} -DTEFF_IMPL_KERNEL_FILE -DTEFF_IMPL_DEVICE_SOURCE -I${TEFF_IMPL_LIBM} ${libm}
                          ${level})
  teff_impl_use_device_sources(${target} "${TEFF_IMPL_HOST_OPTIONS};${arch}")
endfunction()

function(teff_impl_add_c_options target)
  list(TRANSFORM ARGN REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:C>:\\1>")
  target_compile_options(${target} PRIVATE ${ARGN})
endfunction()
