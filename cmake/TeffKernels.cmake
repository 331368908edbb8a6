# teff_target_kernels(<target> PRIVATE <file>... [PREINCLUDE <header>...] [FP_MODEL PRECISE|FAST])
#
# Adds files that launch kernels to a target, and links it with Teff::teff. It is a macro because a language can only
# be enabled in the caller's directory.
#
# The backend's Toolchain.cmake sets TEFF_IMPL_LANGUAGE, which is CMake's language for kernel files, and supplies:
#   teff_impl_enable_language()    a macro
#   teff_impl_find_runtime()       a macro, which lists the imported targets that must then exist in teff_impl_needs
#   teff_impl_add_kernel_file()    adds one file to a target
#   teff_impl_kernel_options()     gives the flags of a kernel file in C or CXX, to the last and to teff-cc
macro(teff_target_kernels target)
  teff_impl_enable_language()
  teff_impl_target_kernels(${target} ${ARGN})
endmacro()

include(${CMAKE_CURRENT_LIST_DIR}/TeffDeviceSources.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TeffWrapperFlags.cmake)

set(TEFF_IMPL_FAST "$<STREQUAL:$<TARGET_PROPERTY:TEFF_FP_MODEL>,FAST>" CACHE INTERNAL
    "Whether a target is FP_MODEL FAST")
set(TEFF_IMPL_HOST_OPTIONS -fno-math-errno -fno-trapping-math CACHE INTERNAL "What lets a kernel vectorise")

# In the source, or in an installation.
find_path(teff_impl_libm teff_libm/mode.h PATHS ${CMAKE_CURRENT_LIST_DIR}/../traits/libm/include
          ${CMAKE_CURRENT_LIST_DIR}/../../teff/libm NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
set(TEFF_IMPL_LIBM "${teff_impl_libm}" CACHE INTERNAL "The folder of the <math.h> of kernel files")

# The options that give a file Teff's functions for those of <math.h> and <complex.h>, if a C compiler reads it.
function(teff_impl_c_libm_options out)
  set(options ${TEFF_IMPL_NO_BUILTINS})
  foreach(name abs acos acosh arg asin asinh atan atanh cos cosh exp log pow sin sinh sqrt tan tanh)
    list(APPEND options -fno-builtin-c${name} -fno-builtin-c${name}f)
  endforeach()
  set(${out} -DTEFF_IMPL_LIBM_REPLACED ${options} -includeteff_libm/labels.h PARENT_SCOPE)
endfunction()

# The same for a kernel file in C or CXX.
function(teff_impl_libm_options out language)
  if(language STREQUAL CXX)
    set(options ${TEFF_IMPL_NO_BUILTINS})
    if(TEFF_IMPL_LANGUAGE STREQUAL CUDA AND CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA)
      list(TRANSFORM options PREPEND -Xcompiler=)
    endif()
    list(PREPEND options -DTEFF_IMPL_LIBM_REPLACED)
  elseif(TEFF_IMPL_LANGUAGE STREQUAL C)
    teff_impl_c_libm_options(options)
  else()
    set(options -DTEFF_IMPL_LIBM_RENAMED)
  endif()
  set(${out} ${options} PARENT_SCOPE)
endfunction()

function(teff_impl_target_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" FP_MODEL "PRIVATE;PREINCLUDE")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_PRIVATE)
    list(JOIN ARGN " " given)
    message(FATAL_ERROR "teff_target_kernels(${target} ${given}): write the target, PRIVATE and the kernel files, then "
                        "any PREINCLUDE headers and FP_MODEL.")
  endif()
  teff_impl_prepare_target(arch teff_target_kernels ${target} "${arg_FP_MODEL}")
  teff_impl_add_kernel_files(${target} "${arg_PRIVATE}" "${arg_PREINCLUDE}" "${arch}")
  if(COMMAND teff_impl_check_later)
    teff_impl_check_later(${target} "${arg_PRIVATE}" "${arg_PREINCLUDE}")
  endif()
endfunction()

# Sets a target's FP_MODEL, links it with Teff::teff, and gives the flag for its CPU.
function(teff_impl_prepare_target out call target model)
  if(NOT model STREQUAL "")
    if(NOT model MATCHES "^(PRECISE|FAST)$")
      message(FATAL_ERROR "${call}(${target}): FP_MODEL is '${model}'; use PRECISE or FAST.")
    endif()
    set_property(TARGET ${target} PROPERTY TEFF_FP_MODEL ${model})
  endif()
  set(arch "")
  if(DEFINED TEFF_CPU_ARCH)
    teff_impl_arch_flag(arch "${TEFF_CPU_ARCH}")
    teff_impl_require_cpu_arch("${arch}")
  elseif(NOT CMAKE_CROSSCOMPILING)
    teff_impl_arch_flag(arch native)
    teff_impl_unless_chosen(arch "-m(arch|cpu)=" ${target} "C;CXX;CUDA;HIP")
  endif()
  set(${out} "${arch}" PARENT_SCOPE)
  teff_impl_link_privately(${target} Teff::teff)
  if(TEFF_IMPL_LANGUAGE MATCHES "^(CUDA|HIP)$")
    teff_impl_follow_wrapper(${target})
  endif()
endfunction()

# By the properties, as target_link_libraries would fix which of its two signatures the user may go on to use.
function(teff_impl_link_privately target)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${ARGN})
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    list(TRANSFORM ARGN REPLACE "(.+)" "$<LINK_ONLY:\\1>")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${ARGN})
  endif()
endfunction()

function(teff_impl_arch_flag flag arch)
  if(arch AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(ppc|powerpc)")
    set(${flag} -mcpu=${arch} PARENT_SCOPE)
  elseif(arch)
    set(${flag} -march=${arch} PARENT_SCOPE)
  endif()
endfunction()

# Clears the default in the variable `flag` if the user has, so far, given a flag that starts with `pattern`.
function(teff_impl_unless_chosen flag pattern target languages)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  get_property(given TARGET ${target} PROPERTY COMPILE_OPTIONS)
  foreach(language IN LISTS languages)
    list(APPEND given "${CMAKE_${language}_FLAGS}" "${CMAKE_${language}_FLAGS_${type}}")
  endforeach()
  if(" ${given}" MATCHES "[ ;:=,]${pattern}")
    set(${flag} "" PARENT_SCOPE)
  endif()
endfunction()

function(teff_impl_language_of language file)
  if(file MATCHES "\\.(cc|cpp|cxx)$")
    set(${language} CXX PARENT_SCOPE)
  else()
    set(${language} C PARENT_SCOPE)
  endif()
endfunction()

function(teff_impl_add_kernel_files target files preincludes arch)
  set(host_options ${TEFF_IMPL_HOST_OPTIONS} ${arch})
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    teff_impl_language_of(language "${file}")
    if(language STREQUAL CXX AND NOT CMAKE_CXX_COMPILER_LOADED)
      message(FATAL_ERROR "teff_target_kernels(${target}): ${file} is C++; add CXX to the project's languages.")
    endif()
    # Tests and benchmarks set this on a file that compares Teff's functions with the platform's.
    get_property(platform_math SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY TEFF_IMPL_PLATFORM_MATH)
    set(libm "")
    if(NOT platform_math)
      teff_impl_libm_options(libm ${language})
      list(TRANSFORM libm REPLACE "(.+)" "$<$<NOT:${TEFF_IMPL_FAST}>:\\1>")
    endif()
    if(NOT TEFF_IMPL_LANGUAGE STREQUAL C)
      set(language ${TEFF_IMPL_LANGUAGE})
    endif()
    # A project that chose no build type and no level still expects its kernels to be fast.
    set(level $<$<CONFIG:>:-O3>)
    teff_impl_unless_chosen(level -O ${target} ${language})
    teff_impl_add_kernel_file(${target} "${file}" "${preincludes}" "${host_options}"
                              "${level};-I${TEFF_IMPL_LIBM};${libm}")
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
