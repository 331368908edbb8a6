# teff-cc gets its flags from the functions and the target that teff_target_kernels uses. The backend's teff-cc.cmake
# may then change any of the variables that teff-cc.in reads. A GPU's sets `gpu_flags` to what CMake itself gives that
# compiler, and may set `script` to a file of bash, which teff-cc runs once it has read its arguments.

if(NOT EXISTS ${TEFF_IMPL_BACKEND_FOLDER}/teff-cc.cmake)
  return()
endif()

foreach(name gpu_flags architectures device_settings device_precise clang link_time link_time_link script script_text)
  set(${name} "")
endforeach()
if(gpu_compiler) # of Install.cmake
  teff_impl_architecture_options(architectures ${CMAKE_${TEFF_IMPL_LANGUAGE}_ARCHITECTURES})
  teff_impl_device_settings(device_settings)
  list(TRANSFORM device_settings REPLACE "^--vendor=.*/" --vendor=) # the installed folder
  teff_impl_c_libm_options(device_precise)
  teff_impl_find_device_compiler(missing)
  if(missing)
    message(STATUS "teff-cc will launch from kernel files alone, as device sources need ${missing}.")
  else()
    set(clang ${TEFF_CLANG})
  endif()
endif()
list(JOIN TEFF_IMPL_HOST_OPTIONS " " host_options)

set(CMAKE_CXX_COMPILER_ID ${CMAKE_C_COMPILER_ID}) # one driver compiles both languages
foreach(kind c cxx)
  string(TOUPPER ${kind} language)
  teff_impl_kernel_options(${kind}_precise ${language} 0 "${TEFF_IMPL_HOST_OPTIONS}")
  teff_impl_kernel_options(${kind}_fast ${language} 1 "${TEFF_IMPL_HOST_OPTIONS}")
  teff_impl_libm_options(libm ${language})
  list(APPEND ${kind}_precise ${libm})
endforeach()
set(fat TRUE)
teff_impl_arch_flag(native native)
teff_link_flags(libraries)
teff_impl_heap_options(c_heap C)
teff_impl_heap_options(gpu_heap ${TEFF_IMPL_LANGUAGE})

include(${TEFF_IMPL_BACKEND_FOLDER}/teff-cc.cmake)
foreach(list gpu_flags architectures device_settings device_precise link_time link_time_link
             c_precise c_fast cxx_precise cxx_fast libraries c_heap gpu_heap)
  list(TRANSFORM ${list} REPLACE "^(.+)$" "'\\1'")
  list(JOIN ${list} " " ${list})
endforeach()

teff_installed_path(to_headers ${CMAKE_INSTALL_FULL_BINDIR} INCLUDEDIR)
teff_installed_path(to_libraries ${CMAKE_INSTALL_FULL_BINDIR} LIBDIR)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS teff-cc.in ${script})
if(script)
  file(READ ${script} script_text)
endif()
file(READ teff-cc.in text)
string(CONFIGURE "${text}" text @ONLY)
file(GENERATE OUTPUT teff-cc CONTENT "${text}" TARGET teff FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/teff-cc TYPE BIN)

# What the script reads: each language's usage flags, one on a line, and for a GPU the wrappers around a kernel file.
teff_usage_flags(usage "\n")
file(GENERATE OUTPUT $<COMPILE_LANGUAGE>.flags CONTENT "${usage}\n" TARGET teff)
set(files C.flags)
if(gpu_compiler)
  teff_impl_write_wrapper(${CMAKE_CURRENT_BINARY_DIR}/c_wrapper.cu C TEFF_IMPL_FILE "")
  teff_impl_write_wrapper(${CMAKE_CURRENT_BINARY_DIR}/cxx_wrapper.cu CXX TEFF_IMPL_FILE "")
  list(APPEND files ${TEFF_IMPL_LANGUAGE}.flags c_wrapper.cu cxx_wrapper.cu)
endif()
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
install(FILES ${files} DESTINATION ${CMAKE_INSTALL_LIBDIR}/teff)
