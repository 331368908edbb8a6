# How kernel files are built for AMD GPUs.
include(${CMAKE_CURRENT_LIST_DIR}/../gpu/Wrapper.cmake)

# Debian spreads ROCm over /usr, where CMake does not look. This points it at the pieces.
function(teff_impl_find_debian_hip)
  set(libraries /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
  if(CMAKE_HIP_COMPILER_ROCM_ROOT OR DEFINED ENV{ROCM_PATH} OR EXISTS /opt/rocm
     OR NOT EXISTS ${libraries}/cmake/hip-lang)
    return()
  endif()
  if(NOT CMAKE_HIP_COMPILER AND NOT DEFINED ENV{HIPCXX})
    execute_process(COMMAND hipcc -print-resource-dir OUTPUT_VARIABLE resources ERROR_QUIET)
    string(REGEX MATCH "/usr/lib/llvm-[0-9]+" llvm "${resources}")
    if(llvm)
      set(CMAKE_HIP_COMPILER ${llvm}/bin/clang++ CACHE FILEPATH "The HIP compiler")
    endif()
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
    teff_impl_find_debian_hip()
    teff_impl_require_architectures(HIP "gfx[0-9][0-9a-z-]+(:[a-z]+[+-])*" "gfx90a;gfx1030")
    teff_impl_require_compiler(CMAKE_HIP_COMPILER HIPCXX "hipcc;amdclang++" "$ENV{ROCM_PATH};/opt/rocm"
                               "HIP's compiler" "ROCm or hipcc")
    enable_language(HIP)
  endif()
endmacro()

macro(teff_impl_find_runtime required)
  get_filename_component(teff_impl_bin "${TEFF_IMPL_COMPILER}" DIRECTORY)
  find_library(TEFF_HIP_LIBRARY amdhip64 ${required} HINTS ${CMAKE_HIP_COMPILER_ROCM_ROOT} ENV ROCM_PATH
               ${teff_impl_bin}/../.. ${teff_impl_bin}/../../.. PATHS /opt/rocm PATH_SUFFIXES lib)
  set(teff_impl_needs Teff::hip_runtime)
  if(TEFF_HIP_LIBRARY AND NOT TARGET Teff::hip_runtime)
    add_library(Teff::hip_runtime UNKNOWN IMPORTED)
    set_property(TARGET Teff::hip_runtime PROPERTY IMPORTED_LOCATION ${TEFF_HIP_LIBRARY})
  endif()
endmacro()

function(teff_impl_kernel_options out language fast host_options)
  # The user's own pragmas need the OpenMP runtime of this very clang, which is a package of its own.
  include(CheckSourceCompiles)
  set(CMAKE_REQUIRED_FLAGS -fopenmp)
  check_source_compiles(HIP "#include <omp.h>\nint main() { return omp_get_max_threads(); }" TEFF_IMPL_HIP_HAS_OPENMP)
  set(options ${host_options} -DOMPI_SKIP_MPICXX -ffp-contract=$<IF:${fast},fast,off>)
  if(TEFF_IMPL_HIP_HAS_OPENMP)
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
  # A target that was made before the language was enabled has missed the defaults.
  get_property(has_architectures TARGET ${target} PROPERTY HIP_ARCHITECTURES SET)
  if(NOT has_architectures)
    set_property(TARGET ${target} PROPERTY HIP_ARCHITECTURES ${CMAKE_HIP_ARCHITECTURES})
  endif()
  set_property(TARGET ${target} APPEND PROPERTY COMPILE_FEATURES hip_std_17)

  teff_impl_language_of(language "${file}")
  teff_impl_kernel_options(options ${language} ${TEFF_IMPL_FAST} "${host_options}")
  if(TEFF_IMPL_HIP_HAS_OPENMP)
    target_link_options(${target} PUBLIC -fopenmp)
  endif()
  teff_impl_add_wrapper(${target} "${file}" "${preincludes}" hip ${common} ${options})
endfunction()

function(teff_impl_architecture_options out)
  list(TRANSFORM ARGN PREPEND --offload-arch=)
  set(${out} "${ARGN}" PARENT_SCOPE)
endfunction()

function(teff_impl_device_settings out)
  separate_arguments(flags UNIX_COMMAND "-D__HIP_ROCclr__=1 ${CMAKE_HIP_FLAGS}")
  list(TRANSFORM flags PREPEND --gpu-flag=)
  set(${out} --vendor=amd --gpu-compiler=${CMAKE_HIP_COMPILER} ${flags} PARENT_SCOPE)
endfunction()
