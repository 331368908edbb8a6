# teff_target_managed_heap(<target>)
#
# Makes malloc and its kin, in the target's own files, give memory that kernels reach, and makes launches wait. Links
# the target with Teff::teff.
function(teff_target_managed_heap target)
  if(NOT TARGET ${target} OR ARGN)
    list(JOIN ARGV " " given)
    message(FATAL_ERROR "teff_target_managed_heap(${given}): write the name of one target that has been made.")
  endif()
  foreach(language C CXX CUDA HIP)
    teff_impl_heap_options(options ${language})
    list(TRANSFORM options REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:${language}>:\\1>")
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${options})
  endforeach()
  teff_impl_link_privately(${target} Teff::impl_heap)
endfunction()

# The flags of a file in a language, for this and for teff-cc. A CPU's kernels reach the C library's memory as it is.
function(teff_impl_heap_options out language)
  set(options "")
  if(TEFF_IMPL_HEAP_IS_POOLED)
    # A compiler would turn one of these into another, such as malloc and memset into calloc, under the old name.
    set(options malloc calloc realloc aligned_alloc posix_memalign free)
    list(TRANSFORM options PREPEND -fno-builtin-)
    if(language STREQUAL CUDA) # whose compiler may not have been chosen yet
      list(TRANSFORM options PREPEND $<$<CUDA_COMPILER_ID:NVIDIA>:-Xcompiler=>)
      list(APPEND options $<IF:$<CUDA_COMPILER_ID:NVIDIA>,--pre-include=,-include>teff/core/heap_names.h)
    else()
      list(APPEND options -includeteff/core/heap_names.h)
    endif()
    list(APPEND options -DTEFF_IMPL_MANAGED_HEAP)
  endif()
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

if(TEFF_IMPL_LANGUAGE STREQUAL C AND NOT TEFF_CHECKED)
  set(TEFF_IMPL_HEAP_IS_POOLED OFF CACHE INTERNAL "")
else()
  set(TEFF_IMPL_HEAP_IS_POOLED ON CACHE INTERNAL "")
endif()

# What goes with -lteff_heap. Blocks, and a thread that ends, need their code after a plugin has been closed.
set(TEFF_IMPL_HEAP_LINK_OPTION -Wl,--undefined=teff_impl_heap_start,-z,nodelete CACHE INTERNAL "")
