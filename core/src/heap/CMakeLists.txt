target_sources(teff PRIVATE account.c calls.c pool.c prefetch.c segments.c spans.c)

# Always static, as its free must come before the C library's. It is built with Teff, and needs only Teff's headers.
add_library(teff_heap STATIC program.c)
add_library(Teff::impl_heap ALIAS teff_heap)
set_target_properties(teff_heap PROPERTIES EXPORT_NAME impl_heap POSITION_INDEPENDENT_CODE ON C_STANDARD 11
                      INTERPROCEDURAL_OPTIMIZATION OFF)
teff_strict(teff_heap)
target_compile_options(teff_heap PRIVATE -fno-builtin -fno-lto)
target_include_directories(teff_heap PRIVATE $<TARGET_PROPERTY:teff,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(teff_heap INTERFACE teff ${CMAKE_DL_LIBS})
string(REPLACE -Wl, LINKER: option ${TEFF_IMPL_HEAP_LINK_OPTION})
target_link_options(teff_heap INTERFACE "$<HOST_LINK:${option}>")
add_dependencies(teff teff_heap)
install(TARGETS teff_heap EXPORT TeffTargets)
