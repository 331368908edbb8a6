# teff_target_kernels(<target> PRIVATE <file>... [PREINCLUDE <header>...] [FP_MODEL PRECISE|FAST])
#
# Adds files that launch kernels to a target, and links it with Teff::teff. It is a macro because a language can only
# be enabled in the caller's directory. The backend's Toolchain.cmake supplies teff_impl_enable_language() and
# teff_impl_add_kernel_file().
macro(teff_target_kernels target)
  teff_impl_enable_language()
  teff_impl_target_kernels(${target} ${ARGN})
endmacro()

set(TEFF_IMPL_FAST "$<STREQUAL:$<TARGET_PROPERTY:TEFF_FP_MODEL>,FAST>" CACHE INTERNAL "Whether a target is FP_MODEL FAST")

function(teff_impl_target_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" FP_MODEL "PRIVATE;PREINCLUDE")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_PRIVATE)
    list(JOIN ARGN " " given)
    message(FATAL_ERROR "teff_target_kernels(${target} ${given}): write the target, PRIVATE and the kernel files, then "
                        "any PREINCLUDE headers and FP_MODEL.")
  endif()
  if(DEFINED arg_FP_MODEL)
    if(NOT arg_FP_MODEL MATCHES "^(PRECISE|FAST)$")
      message(FATAL_ERROR "teff_target_kernels(${target}): FP_MODEL is '${arg_FP_MODEL}'; use PRECISE or FAST.")
    endif()
    set_property(TARGET ${target} PROPERTY TEFF_FP_MODEL ${arg_FP_MODEL})
  endif()
  if(NOT DEFINED TEFF_CPU_ARCH)
    set(TEFF_CPU_ARCH native)
  endif()
  teff_impl_add_kernel_files(${target} "${arg_PRIVATE}" "${arg_PREINCLUDE}" "${TEFF_CPU_ARCH}")
  # The properties, as target_link_libraries would fix which of its two signatures the user may go on to use.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES Teff::teff)
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:Teff::teff>)
  endif()
endfunction()

# An empty `arch` leaves the CPU to the compiler's default and the user's flags.
function(teff_impl_add_kernel_files target files preincludes arch)
  set(host_options -fno-math-errno -fno-trapping-math)
  if(arch AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(ppc|powerpc)")
    list(APPEND host_options -mcpu=${arch})
  elseif(arch)
    list(APPEND host_options -march=${arch})
  endif()
  # A project that chose no build type and no level still expects its kernels to be fast.
  if(NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
    set(level $<$<CONFIG:>:-O3>)
  endif()
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    teff_impl_add_kernel_file(${target} "${file}" "${preincludes}" "${host_options}" "${level}")
  endforeach()
endfunction()

# Adds `file` to the target, with options of its own. A source's properties hold for every target in its directory, so
# these are made conditional.
function(teff_impl_add_source target file)
  target_sources(${target} PRIVATE "${file}")
  foreach(option -DTEFF_IMPL_KERNEL_FILE ${ARGN})
    set_property(SOURCE "${file}" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
                 "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>:${option}>")
  endforeach()
endfunction()
