# What keeps the rounding of ordinary arithmetic as written, in the library and in every source that links it.
# Intel's compiler alone reorders it by default, which would break the casts under FP_MODEL FAST too.
set(by_intel $<OR:$<COMPILE_LANG_AND_ID:C,IntelLLVM>,$<COMPILE_LANG_AND_ID:CXX,IntelLLVM>>)
target_compile_options(teff PUBLIC $<${by_intel}:-fno-fast-math>)
target_compile_options(teff PUBLIC $<$<COMPILE_LANGUAGE:C,CXX>:-ffp-contract=$<IF:${TEFF_IMPL_FAST},fast,off>>)

# cc1.sh decides whether a compiler needs it, so the option suits whichever compiler a user brings.
set(stand_ins ${PROJECT_BINARY_DIR}/gcc)
function(teff_add_stand_ins script)
  foreach(program IN LISTS ARGN)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${script} ${stand_ins}/${program} COPYONLY
                   FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    install(PROGRAMS ${stand_ins}/${program} DESTINATION ${CMAKE_INSTALL_LIBDIR}/teff/gcc)
  endforeach()
endfunction()
teff_add_stand_ins(cc1.sh cc1 cc1plus)

include(${CMAKE_CURRENT_LIST_DIR}/TeffSameBits.cmake)
teff_impl_explain_other_bits(problem ${stand_ins})
if(problem)
  message(FATAL_ERROR "${problem}")
endif()

function(teff_use_stand_ins scope folder)
  # nvcc hands its host compiler's options to a shell.
  target_compile_options(teff ${scope} "$<$<COMPILE_LANGUAGE:C,CXX>:-B${folder}>"
                         "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=\"-B${folder}\">")
endfunction()

set(installed ${CMAKE_INSTALL_LIBDIR}/teff/gcc)
cmake_path(ABSOLUTE_PATH installed BASE_DIRECTORY $<INSTALL_PREFIX>)
# Only teff.pc and teff-cc read the interface on behalf of teff itself, and they fill in `libdir`.
set(built "$<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,teff>,\${libdir}/teff/gcc,${stand_ins}>")
teff_use_stand_ins(PRIVATE ${stand_ins})
teff_use_stand_ins(INTERFACE "$<BUILD_INTERFACE:${built}>$<INSTALL_INTERFACE:${installed}>")
set(TEFF_IMPL_STAND_INS "$<BUILD_INTERFACE:${stand_ins}>$<INSTALL_INTERFACE:${installed}>")

include(${CMAKE_CURRENT_LIST_DIR}/Libm.cmake)
