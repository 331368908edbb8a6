# What Teff shows its users: headers, names and the recorded API; and that the files follow the layout.

# On a GPU the checked build's launches launch their own inspections. Unoptimised objects keep the headers' unused code,
# and nm cannot read every compiler's bitcode.
if((NOT TEFF_CHECKED OR TEFF_IMPL_LANGUAGE STREQUAL C) AND NOT unoptimised AND NOT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  set(objects "$<TARGET_OBJECTS:teff>")
  if(TARGET teff_mpi)
    list(APPEND objects "$<TARGET_OBJECTS:teff_mpi>")
  endif()
  file(GENERATE OUTPUT objects$<CONFIG>.txt CONTENT "$<JOIN:${objects},\n>")
  teff_add_python_test(api_cycles api cycles.py ${CMAKE_NM} objects$<CONFIG>.txt)
  if(TEFF_BACKEND STREQUAL simulated)
    set_property(TEST api_cycles APPEND PROPERTY LABELS simulated)
  endif()
endif()

if(CMAKE_CROSSCOMPILING OR TEFF_BACKEND STREQUAL simulated OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

get_property(components GLOBAL PROPERTY TEFF_COMPONENTS)
get_property(folders GLOBAL PROPERTY TEFF_HEADER_FOLDERS)
list(TRANSFORM folders PREPEND -I OUTPUT_VARIABLE compiler)
list(PREPEND compiler ${CMAKE_C_COMPILER})
if(mpi IN_LIST components)
  get_property(mpi_folders TARGET MPI::MPI_C PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM mpi_folders PREPEND -isystem)
  list(APPEND compiler ${mpi_folders} -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX)
endif()

teff_add_python_test(api_includes api includes.py)
teff_add_python_test(api_engines api engines.py)
teff_add_python_test(api_backends api backends.py ${CMAKE_COMMAND} ${CMAKE_C_COMPILER})
teff_add_python_test(api_headers api headers.py ${compiler})

# The checked build has the same calls, but its types may carry more.
if(NOT TEFF_CHECKED)
  list(TRANSFORM components PREPEND --component=)
  set(arguments ${components} --program=$<TARGET_FILE:teff-info> --program=$<TARGET_FILE:teff-stream>
      --program=${PROJECT_BINARY_DIR}/tools/teff-cc/teff-cc -- ${compiler})
  teff_add_python_test(api_recorded api record.py ${arguments})
  add_custom_target(record_api COMMAND ${TEFF_PYTHON} -B ${CMAKE_CURRENT_LIST_DIR}/record.py --add ${arguments}
                    VERBATIM)
  add_dependencies(record_api teff-info teff-stream)
endif()
