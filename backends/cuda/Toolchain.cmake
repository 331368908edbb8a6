# How kernel files are built with nvcc. HIP on NVIDIA uses this too.
include(${CMAKE_CURRENT_LIST_DIR}/../gpu/Wrapper.cmake)

set(TEFF_IMPL_LANGUAGE CUDA CACHE INTERNAL "")

macro(teff_impl_enable_language)
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX} AND EXISTS "${TEFF_IMPL_COMPILER}")
      set(CMAKE_CUDA_COMPILER "${TEFF_IMPL_COMPILER}" CACHE FILEPATH "The CUDA compiler")
    endif()
    if(DEFINED CMAKE_CUDA_ARCHITECTURES OR DEFINED ENV{CUDAARCHS})
      enable_language(CUDA)
    else()
      # This machine's GPUs if it has any, and otherwise an old one, whose code newer GPUs compile when it loads.
      enable_language(CUDA)
      if(CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]")
        string(REPLACE "-real" "" teff_impl_native "${CMAKE_CUDA_ARCHITECTURES_NATIVE}")
        set(CMAKE_CUDA_ARCHITECTURES "${teff_impl_native}" CACHE STRING "CUDA architectures" FORCE)
      elseif(CMAKE_CUDA_ARCHITECTURES LESS 70)
        set(CMAKE_CUDA_ARCHITECTURES 70 CACHE STRING "CUDA architectures" FORCE)
      endif()
    endif()
  endif()
endmacro()

macro(teff_impl_find_runtime required)
  if(NOT CMAKE_CUDA_COMPILER_LOADED AND NOT CUDAToolkit_ROOT AND EXISTS "${TEFF_IMPL_COMPILER}")
    get_filename_component(CUDAToolkit_ROOT "${TEFF_IMPL_COMPILER}/../.." ABSOLUTE)
  endif()
  find_package(CUDAToolkit ${required})
  find_package(OpenMP ${required} COMPONENTS C)
  set(teff_impl_needs CUDA::cudart_static OpenMP::OpenMP_C)
endmacro()

function(teff_impl_add_kernel_file target file preincludes host_options level)
  # A target that was made before the language was enabled has missed the defaults.
  get_property(has_architectures TARGET ${target} PROPERTY CUDA_ARCHITECTURES SET)
  if(NOT has_architectures)
    set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES})
  endif()
  get_property(standard TARGET ${target} PROPERTY CUDA_STANDARD)
  if(NOT standard MATCHES "^(17|2.)$")
    set_property(TARGET ${target} PROPERTY CUDA_STANDARD 17)
  endif()

  # -fopenmp keeps the user's own pragmas, which would otherwise vanish silently.
  list(APPEND host_options -fopenmp -Wno-narrowing -ffp-contract=$<IF:${TEFF_IMPL_FAST},fast,off>)
  list(TRANSFORM host_options PREPEND -Xcompiler=)
  # 2949 is main inside extern "C", and 2361 a narrowing initialiser. Both are proper C.
  teff_impl_add_wrapper(${target} "${file}" "${preincludes}" cu ${level} ${host_options} -DOMPI_SKIP_MPICXX
                        --fmad=$<IF:${TEFF_IMPL_FAST},true,false> --expt-relaxed-constexpr
                        --Werror=cross-execution-space-call -diag-suppress=2949,2361)
endfunction()
