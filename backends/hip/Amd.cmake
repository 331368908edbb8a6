# How kernel files are built for AMD GPUs.
include(${TEFF_IMPL_BACKENDS}/gpu/Wrapper.cmake)

# Settles on the clang that ROCm's own driver runs. CMake refuses hipcc, and would take any clang on the PATH.
function(teff_impl_find_hip_clang)
  if(NOT CMAKE_HIP_COMPILER AND "$ENV{HIPCXX}" STREQUAL "")
    find_program(teff_impl_driver NAMES amdclang++ hipcc NAMES_PER_DIR PATHS ${CMAKE_HIP_COMPILER_ROCM_ROOT}
                 ENV ROCM_PATH PATH_SUFFIXES bin NO_DEFAULT_PATH NO_CACHE)
    find_program(teff_impl_driver NAMES amdclang++ hipcc PATHS /opt/rocm/bin NO_CACHE)
    set(resources "")
    if(teff_impl_driver)
      execute_process(COMMAND ${teff_impl_driver} -print-resource-dir OUTPUT_VARIABLE resources ERROR_QUIET)
    endif()
    if(resources MATCHES "(/[^\n]*)/lib(64)?/clang/[0-9.]+\n")
      set(CMAKE_HIP_COMPILER ${CMAKE_MATCH_1}/bin/clang++ CACHE FILEPATH "The HIP compiler")
    endif()
  endif()
  teff_impl_require_compiler(CMAKE_HIP_COMPILER HIPCXX "" "" "HIP's compiler" "ROCm or hipcc")
  file(REAL_PATH "${teff_impl_compiler}" clang)
  set(teff_impl_hip_clang "${clang}" PARENT_SCOPE)
endfunction()

# This machine's GPUs if it has any, and otherwise the common ones that the compiler knows.
function(teff_impl_choose_hip_architectures clang)
  cmake_path(GET clang PARENT_PATH bin)
  find_program(teff_impl_enumerator rocm_agent_enumerator HINTS ${bin}/../../bin ${bin}/../../../bin NO_CACHE)
  set(listed "")
  if(teff_impl_enumerator)
    execute_process(COMMAND ${teff_impl_enumerator} OUTPUT_VARIABLE listed ERROR_QUIET)
  endif()
  string(REGEX MATCHALL "gfx[1-9][0-9a-f]+[\n:]" chosen "${listed}")
  list(TRANSFORM chosen REPLACE ".$" "")
  list(REMOVE_DUPLICATES chosen)
  if(NOT chosen)
    execute_process(COMMAND ${clang} -x hip --offload-arch=gfx942 -nogpuinc -nogpulib -fsyntax-only /dev/null
                    RESULT_VARIABLE is_old ERROR_QUIET)
    set(chosen gfx90a gfx1030)
    if(NOT is_old)
      set(chosen gfx90a gfx942 gfx1030 gfx1100)
    endif()
  endif()
  set(CMAKE_HIP_ARCHITECTURES "${chosen}" CACHE STRING "The GPUs to compile for")
endfunction()

# Debian spreads ROCm over /usr, where CMake does not look. This points it at the pieces.
function(teff_impl_find_debian_hip clang)
  set(libraries /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
  if(CMAKE_HIP_COMPILER_ROCM_ROOT OR NOT clang MATCHES "^/usr/lib/llvm-" OR NOT EXISTS ${libraries}/cmake/hip-lang
     OR EXISTS "$ENV{ROCM_PATH}/lib/cmake/hip-lang")
    return()
  endif()
  set(flags --rocm-path=/usr)
  if(EXISTS ${libraries}/amdgcn/bitcode)
    string(APPEND flags " --rocm-device-lib-path=${libraries}/amdgcn/bitcode")
  endif()
  set(CMAKE_HIP_FLAGS "${flags} $ENV{HIPFLAGS} ${CMAKE_HIP_FLAGS}" CACHE STRING "Flags for the HIP compiler" FORCE)
  set(root ${CMAKE_BINARY_DIR}/CMakeFiles/teff-rocm)
  file(WRITE ${root}/lib/cmake/hip-lang/hip-lang-config.cmake
       "set(amd_comgr_DIR ${libraries}/cmake/amd_comgr)\ninclude(${libraries}/cmake/hip-lang/hip-lang-config.cmake)\n")
  set(CMAKE_HIP_COMPILER_ROCM_ROOT ${root} CACHE PATH "Where CMake finds ROCm")
endfunction()

set(TEFF_IMPL_LANGUAGE HIP CACHE INTERNAL "")

macro(teff_impl_enable_language)
  if(NOT CMAKE_HIP_COMPILER_LOADED)
    if(NOT CMAKE_HIP_COMPILER AND NOT DEFINED ENV{HIPCXX} AND EXISTS "${TEFF_IMPL_COMPILER}")
      set(CMAKE_HIP_COMPILER "${TEFF_IMPL_COMPILER}" CACHE FILEPATH "The HIP compiler")
    endif()
    teff_impl_require_architectures(HIP "gfx[0-9][0-9a-z-]+(:[a-z]+[+-])*" "gfx90a;gfx942")
    teff_impl_find_hip_clang()
    teff_impl_find_debian_hip("${teff_impl_hip_clang}")
    if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
      teff_impl_choose_hip_architectures("${teff_impl_hip_clang}")
    endif()
    enable_language(HIP)
  endif()
  if(NOT DEFINED TEFF_IMPL_OWN_OPENMP)
    teff_impl_find_hip_openmp()
  endif()
endmacro()

macro(teff_impl_find_runtime required)
  get_filename_component(teff_impl_bin "${TEFF_IMPL_COMPILER}" DIRECTORY)
  find_library(TEFF_HIP_LIBRARY amdhip64 ${required} HINTS ${CMAKE_HIP_COMPILER_ROCM_ROOT} ENV ROCM_PATH
               ${teff_impl_bin}/../.. ${teff_impl_bin}/../../.. PATHS /opt/rocm PATH_SUFFIXES lib)
  set(teff_impl_needs Teff::hip_runtime)
  set(teff_impl_without_Teff::hip_runtime
      "The HIP runtime was not found; install ROCm or libamdhip64-dev, or set ROCM_PATH to it.")
  if(TEFF_HIP_LIBRARY AND NOT TARGET Teff::hip_runtime)
    add_library(Teff::hip_runtime UNKNOWN IMPORTED)
    set_property(TARGET Teff::hip_runtime PROPERTY IMPORTED_LOCATION ${TEFF_HIP_LIBRARY})
    # CMake leaves out a folder that HIP's clang searches by itself. That searches it after a distribution's older HIP,
    # and the loader may not at all.
    get_filename_component(teff_impl_lib "${TEFF_HIP_LIBRARY}" DIRECTORY)
    if(NOT teff_impl_lib IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      set_property(TARGET Teff::hip_runtime PROPERTY INTERFACE_LINK_OPTIONS "-L${teff_impl_lib}"
                   "LINKER:-rpath=${teff_impl_lib}/.")
    endif()
  endif()
endmacro()

# The user's own pragmas need the OpenMP runtime of this very clang, which is a package of its own. It serves gcc's code
# too, so it goes first in a link, and the process then uses no other. A bare -fopenmp would name the runtime of
# whichever compiler links, and beside --offload-arch it asks for OpenMP's own offloading.
function(teff_impl_find_hip_openmp)
  file(REAL_PATH "${CMAKE_HIP_COMPILER}" clang)
  cmake_path(GET clang PARENT_PATH bin)
  cmake_path(GET bin PARENT_PATH home)
  find_library(teff_impl_runtime omp PATHS "${home}" NO_DEFAULT_PATH NO_CACHE
               PATH_SUFFIXES lib lib64 lib/${CMAKE_SYSTEM_PROCESSOR}-unknown-linux-gnu)
  set(options "")
  if(teff_impl_runtime)
    include(CheckSourceCompiles)
    set(CMAKE_REQUIRED_FLAGS -fopenmp)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    check_source_compiles(HIP "#include <omp.h>" TEFF_IMPL_HIP_HAS_OPENMP_HEADER)
  endif()
  if(teff_impl_runtime AND TEFF_IMPL_HIP_HAS_OPENMP_HEADER)
    cmake_path(GET teff_impl_runtime PARENT_PATH folder)
    set(options "-Wl,--push-state,--no-as-needed,${teff_impl_runtime},--pop-state,-rpath,${folder}/.")
  endif()
  set(TEFF_IMPL_OWN_OPENMP "${options}" CACHE INTERNAL "What links the OpenMP runtime of HIP's clang, if it has one")
endfunction()

# clang reads its ROCm's headers last, and so would take those of a distribution's older HIP from /usr/include.
function(teff_impl_hip_header_options out)
  set(${out} "" PARENT_SCOPE)
  if(EXISTS "${CMAKE_HIP_COMPILER_ROCM_ROOT}/include/hip" AND NOT CMAKE_HIP_COMPILER_ROCM_ROOT MATCHES "^/usr/?$")
    set(${out} "-isystem${CMAKE_HIP_COMPILER_ROCM_ROOT}/include" PARENT_SCOPE)
  endif()
endfunction()

function(teff_impl_kernel_options out language fast host_options)
  teff_impl_hip_header_options(options)
  # ROCm's clang makes no position-independent code unasked, and gcc and gfortran may link nothing else.
  list(APPEND options ${host_options} -fPIC -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX
       -ffp-contract=$<IF:${fast},fast,off>)
  list(APPEND options -Wno-pass-failed) # Teff asks to unroll loops around kernels, and not every kernel allows that
  if(TEFF_IMPL_OWN_OPENMP)
    list(APPEND options -fopenmp)
  else()
    list(APPEND options -Wsource-uses-openmp)
  endif()
  if(language STREQUAL C)
    list(APPEND options -Wno-c++11-narrowing -Wno-c99-designator -Wno-main
                        -Wno-enum-float-conversion) # all proper C
  endif()
  set(${out} ${options} PARENT_SCOPE)
endfunction()

function(teff_impl_add_kernel_file target file preincludes host_options common)
  teff_impl_default_architectures(${target})
  set_property(TARGET ${target} APPEND PROPERTY COMPILE_FEATURES hip_std_17)

  teff_impl_language_of(language "${file}")
  teff_impl_kernel_options(options ${language} ${TEFF_IMPL_FAST} "${host_options}")
  target_link_options(${target} PUBLIC ${TEFF_IMPL_OWN_OPENMP})
  # For the check at run time. An option that names more GPUs turns that off, as its text is no architecture.
  string(REGEX MATCH "--offload-arch" built "${CMAKE_HIP_FLAGS}")
  string(APPEND built "$<$<BOOL:$<FILTER:$<TARGET_PROPERTY:COMPILE_OPTIONS>,INCLUDE,--offload-arch>>:--offload-arch>"
         "$<JOIN:$<TARGET_PROPERTY:HIP_ARCHITECTURES>,$<COMMA>>")
  target_compile_definitions(${target} PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:TEFF_IMPL_ARCHITECTURES=\"${built}\">")
  teff_impl_add_wrapper(${target} "${file}" "${preincludes}" hip ${common} ${options})
endfunction()

function(teff_impl_architecture_options out)
  list(TRANSFORM ARGN PREPEND --offload-arch=)
  set(${out} "${ARGN}" PARENT_SCOPE)
endfunction()

# The loops' IR is this compiler's.
function(teff_impl_clang_places out)
  file(REAL_PATH "${CMAKE_HIP_COMPILER}" clang)
  cmake_path(GET clang PARENT_PATH bin)
  set(${out} PATHS "${bin}" "${bin}/../llvm/bin" NO_DEFAULT_PATH PARENT_SCOPE)
endfunction()

function(teff_impl_device_settings out)
  separate_arguments(flags UNIX_COMMAND "-D__HIP_ROCclr__=1 ${CMAKE_HIP_FLAGS}")
  teff_impl_hip_header_options(headers)
  list(APPEND flags ${headers})
  list(TRANSFORM flags PREPEND --gpu-flag=)
  set(${out} --vendor=${CMAKE_CURRENT_FUNCTION_LIST_DIR} --gpu-compiler=${CMAKE_HIP_COMPILER} ${flags} PARENT_SCOPE)
endfunction()
