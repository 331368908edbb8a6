# What shared libraries need. Included once the libraries have their sources.

# Kernel files call the runtime themselves, so the library passes on all that it links, as a static one does.
get_property(runtime TARGET teff PROPERTY LINK_LIBRARIES)
list(TRANSFORM runtime REPLACE "^([A-Za-z].*)$" "$<LINK_ONLY:\\1>")
list(FILTER runtime EXCLUDE REGEX "^::@")
set_property(TARGET teff APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${runtime})

get_property(folders GLOBAL PROPERTY TEFF_HEADER_FOLDERS)
list(TRANSFORM folders APPEND /teff/*)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folders})

get_property(components GLOBAL PROPERTY TEFF_COMPONENTS)
set(clients ${PROJECT_SOURCE_DIR}/core/src/heap/program.c)
set(libraries teff)
foreach(component IN LISTS components)
  get_property(folder TARGET teff_${component} PROPERTY SOURCE_DIR)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.c ${folder}/src/*.h ${folder}/*.[fF]90*)
  list(APPEND clients ${files})
  if(EXISTS ${folder}/include/teff) # a Fortran module's symbols are the compiler's to name
    list(APPEND libraries teff_${component})
  endif()
endforeach()

set(map ${PROJECT_BINARY_DIR}/teff.map)
add_custom_command(OUTPUT ${map} DEPENDS ${headers} ${clients} ${CMAKE_CURRENT_LIST_DIR}/ListExports.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DHEADERS=${headers}" "-DCLIENTS=${clients}" -DOUTPUT=${map}
                           -P ${CMAKE_CURRENT_LIST_DIR}/ListExports.cmake COMMENT "Listing the symbols to export")
add_custom_target(teff_exports DEPENDS ${map})
foreach(library IN LISTS libraries)
  # Never unloaded: its memory, streams, threads and exit handlers outlive the plugin that brought it in.
  target_link_options(${library} PRIVATE LINKER:--version-script=${map},-z,nodelete,-Bsymbolic-functions)
  target_compile_options(${library} PRIVATE $<$<COMPILE_LANGUAGE:C>:-fno-semantic-interposition>)
  set_property(TARGET ${library} APPEND PROPERTY LINK_DEPENDS ${map})
  add_dependencies(${library} teff_exports)
endforeach()
