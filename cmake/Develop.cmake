# Helpers for Teff's own build.

# Publishes a folder of headers, to the build and to the installation.
function(teff_headers folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  target_include_directories(teff PUBLIC $<BUILD_INTERFACE:${folder}>)
  set_property(GLOBAL APPEND PROPERTY TEFF_HEADER_FOLDERS ${folder})
  install(DIRECTORY ${folder}/teff TYPE INCLUDE)
endfunction()

# Library files that launch kernels. The library is baseline code, so they get no TEFF_CPU_ARCH.
function(teff_library_kernels)
  teff_impl_add_kernel_files(teff "${ARGN}" "" "")
endfunction()

# The same for many small files, whose private names must differ. A GPU's compiler takes two seconds to read its own
# headers, so for the quick tests it gets them as the one file `name`.c.
function(teff_small_library_kernels name)
  set(files ${ARGN})
  if(TEFF_BUILD_TESTS AND TEFF_QUICK_TESTS AND TEFF_IMPL_LANGUAGE MATCHES "^(CUDA|HIP)$")
    list(TRANSFORM files REPLACE "(.+)" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\1\"\n")
    list(JOIN files "" text)
    set(files ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    file(CONFIGURE OUTPUT ${files} CONTENT "${text}" @ONLY)
  endif()
  teff_library_kernels(${files})
endfunction()

function(teff_strict target)
  if(TEFF_STRICT)
    set(warnings -Wall -Wextra -Wconversion -Werror)
    # C zeroes the fields that an initialiser leaves out, and only C++ compilers remark on it.
    set(as_cxx ${warnings} -Wno-missing-field-initializers)
    list(JOIN as_cxx , nvcc_host)
    set(by_clang "$<OR:$<COMPILE_LANG_AND_ID:C,Clang,IntelLLVM>,$<COMPILE_LANG_AND_ID:CUDA,Clang>>")
    target_compile_options(${target} PRIVATE
                           "$<$<COMPILE_LANGUAGE:C>:${warnings};-Wpedantic;-Wshadow;-Wmissing-prototypes>"
                           "$<$<COMPILE_LANGUAGE:HIP>:${as_cxx}>"
                           "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:${as_cxx}>"
                           "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--Werror=all-warnings;-Xcompiler=${nvcc_host}>"
                           $<${by_clang}:-Wno-enum-float-conversion>) # C's constants are enumerators
  endif()
endfunction()

# For a test or a benchmark that calls or wraps a private function, which a shared library hides.
function(teff_link_internals target)
  if(BUILD_SHARED_LIBS)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:teff>)
  endif()
endfunction()

# Adds each folder in `parent` that has a CMakeLists.txt.
function(teff_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(NORMAL_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
