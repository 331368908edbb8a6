# teff.pc, and the flags that teff-cc shares with it. All are read from the target teff, so they follow CMake's.

# Appends to `flags` what a linker needs for the items of a LINK_LIBRARIES property.
function(teff_append_link_flags flags)
  foreach(item IN LISTS ARGN)
    string(REGEX REPLACE "\\$<LINK_ONLY:|>" "" item "${item}")
    if(TARGET ${item})
      get_property(location TARGET ${item} PROPERTY IMPORTED_LOCATION)
      get_property(others TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
      teff_append_link_flags(${flags} ${location} ${others})
    elseif(item MATCHES "^(/.*)/lib([^/]*)\\.(a|so)$")
      if(NOT CMAKE_MATCH_1 IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
        list(APPEND ${flags} -L${CMAKE_MATCH_1})
        if(CMAKE_MATCH_3 STREQUAL so)
          list(APPEND ${flags} -Wl,-rpath,${CMAKE_MATCH_1})
        endif()
      endif()
      list(APPEND ${flags} -l${CMAKE_MATCH_2})
    elseif(item MATCHES "^[-/]")
      list(APPEND ${flags} ${item})
    elseif(item MATCHES "^[A-Za-z]") # and not one of CMake's marks
      list(APPEND ${flags} -l${item})
    endif()
  endforeach()
  set(${flags} ${${flags}} PARENT_SCOPE)
endfunction()

# Sets `flags` to what follows -lteff.
function(teff_link_flags flags)
  get_property(libraries TARGET teff PROPERTY INTERFACE_LINK_LIBRARIES)
  get_property(found TARGET teff PROPERTY INTERFACE_LINK_OPTIONS)
  list(FILTER found EXCLUDE REGEX LINK_LANG_AND_ID) # not every linker would take those
  teff_append_link_flags(found ${libraries})
  list(REMOVE_DUPLICATES found)
  set(${flags} ${found} PARENT_SCOPE)
endfunction()

# Sets `flags` to a generator expression for what linking teff adds to a compilation, apart from its own headers.
function(teff_usage_flags flags separator)
  set(definitions "$<TARGET_PROPERTY:teff,INTERFACE_COMPILE_DEFINITIONS>")
  set(folders "$<FILTER:$<TARGET_PROPERTY:teff,INTERFACE_SYSTEM_INCLUDE_DIRECTORIES>,EXCLUDE,^(/usr/include)?$>")
  string(CONCAT all "$<JOIN:$<TARGET_PROPERTY:teff,INTERFACE_COMPILE_OPTIONS>,${separator}>"
         "$<$<BOOL:${definitions}>:${separator}-D$<JOIN:${definitions},${separator}-D>>"
         "$<$<BOOL:${folders}>:${separator}-isystem${separator}$<JOIN:${folders},${separator}-isystem${separator}>>")
  set(${flags} "${all}" PARENT_SCOPE)
endfunction()

# Sets `path` to the way from one installed folder to another, so that an installation can be moved.
function(teff_installed_path path from to)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_${to} BASE_DIRECTORY ${from} OUTPUT_VARIABLE relative)
  set(${path} ${relative} PARENT_SCOPE)
endfunction()

function(teff_install_pkg_config)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  teff_installed_path(to_headers ${folder} INCLUDEDIR)
  teff_installed_path(to_programs ${folder} BINDIR)
  teff_usage_flags(usage " ")
  teff_link_flags(libraries)
  if(BUILD_SHARED_LIBS)
    list(PREPEND libraries "-Wl,-rpath,\${libdir}")
  endif()
  list(JOIN libraries " " libraries)
  file(READ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/teff.pc.in text)
  string(CONFIGURE "${text}" text @ONLY)
  file(GENERATE OUTPUT teff.pc CONTENT "${text}" CONDITION $<COMPILE_LANGUAGE:C> TARGET teff)
  set(files ${PROJECT_BINARY_DIR}/teff.pc)

  get_property(components GLOBAL PROPERTY TEFF_COMPONENTS)
  foreach(component IN LISTS components)
    set(modules "")
    if(component STREQUAL fortran)
      set(modules "-I\${pcfiledir}/${to_headers}/teff/fortran")
    endif()
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/component.pc.in teff-${component}.pc @ONLY)
    list(APPEND files ${PROJECT_BINARY_DIR}/teff-${component}.pc)
  endforeach()
  install(FILES ${files} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
