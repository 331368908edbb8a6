# The targets teff_check_kernels and teff_check_kernels_<target> of an OpenMP build, which read kernel files as a GPU's
# compiler would. Nothing is looked for until one is built, so other builds need neither clang nor Python.

set(TEFF_IMPL_CHECKER "${TEFF_IMPL_BACKENDS}/cuda/check/check.py" CACHE INTERNAL "")

function(teff_impl_check_later target files preincludes)
  get_property(any GLOBAL PROPERTY TEFF_IMPL_TARGETS_TO_CHECK SET)
  if(NOT any)
    cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL teff_impl_add_checks)
  endif()
  set_property(GLOBAL APPEND PROPERTY TEFF_IMPL_TARGETS_TO_CHECK ${target})
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    set_property(TARGET ${target} APPEND PROPERTY TEFF_IMPL_KERNEL_FILES "${file}")
    set_property(SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY TEFF_IMPL_PREINCLUDES_${target} ${preincludes})
  endforeach()
endfunction()

# Appends to `settings` a line "<key> <item>" for each item of a list, which may hold generator expressions.
function(teff_impl_add_check_setting key items)
  set(settings "${settings}${key} $<JOIN:${items},\n${key} >\n" PARENT_SCOPE)
endfunction()

# Gives what check.py reads: the target's settings, and then each file and its own.
function(teff_impl_check_settings out target)
  set(settings "")
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  get_property(definitions DIRECTORY "${folder}" PROPERTY COMPILE_DEFINITIONS)
  teff_impl_add_check_setting(define "${definitions};$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  get_directory_property(own_folders DIRECTORY "${folder}" DEFINITION CMAKE_INCLUDE_CURRENT_DIR)
  if(own_folders)
    teff_impl_add_check_setting(folder "$<TARGET_PROPERTY:${target},BINARY_DIR>;${folder}")
  endif()
  teff_impl_add_check_setting(folder "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  teff_impl_add_check_setting(option "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>")
  teff_impl_add_check_setting(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")

  get_property(files TARGET ${target} PROPERTY TEFF_IMPL_KERNEL_FILES)
  list(REMOVE_DUPLICATES files)
  get_property(has_device_sources TARGET ${target} PROPERTY TEFF_IMPL_HAS_DEVICE_SOURCES)
  if(has_device_sources) # its C files are never read as C++
    list(FILTER files INCLUDE REGEX "\\.(cc|cpp|cxx)$")
  endif()
  set(keys define folder preinclude)
  set(properties COMPILE_DEFINITIONS INCLUDE_DIRECTORIES TEFF_IMPL_PREINCLUDES_${target})
  foreach(file IN LISTS files)
    string(APPEND settings "file ${file}\n")
    foreach(key property IN ZIP_LISTS keys properties)
      get_property(items SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY ${property})
      teff_impl_add_check_setting(${key} "${items}")
    endforeach()
  endforeach()
  set(${out} "${settings}" PARENT_SCOPE)
endfunction()

# Once every target is complete.
function(teff_impl_add_checks)
  add_custom_target(teff_check_kernels)
  set(python python3)
  if(TEFF_PYTHON)
    set(python "${TEFF_PYTHON}")
  endif()
  get_property(targets GLOBAL PROPERTY TEFF_IMPL_TARGETS_TO_CHECK)
  list(REMOVE_DUPLICATES targets)
  foreach(target IN LISTS targets)
    teff_impl_check_settings(settings ${target})
    set(file "${CMAKE_BINARY_DIR}/teff_kernels/${target}-$<CONFIG>.check")
    file(GENERATE OUTPUT "${file}" CONTENT "${settings}" CONDITION $<COMPILE_LANGUAGE:C> TARGET ${target})
    add_custom_target(teff_check_kernels_${target} "${python}" -B "${TEFF_IMPL_CHECKER}" "--clang=${TEFF_CLANG}"
                      "--cc=${CMAKE_C_COMPILER}" "--libm=${TEFF_IMPL_LIBM}" "${file}"
                      COMMENT "Reading the kernel files of ${target} as for a GPU" VERBATIM)
    add_dependencies(teff_check_kernels_${target} ${target}) # whose headers may be generated
    get_property(excluded TARGET ${target} PROPERTY EXCLUDE_FROM_ALL)
    get_property(skipped TARGET ${target} PROPERTY TEFF_SKIP_KERNEL_CHECK)
    if(NOT excluded AND NOT skipped)
      add_dependencies(teff_check_kernels teff_check_kernels_${target})
    endif()
  endforeach()
endfunction()
