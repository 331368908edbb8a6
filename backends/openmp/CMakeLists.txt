teff_headers(include)
target_sources(teff PRIVATE src/array.c src/barrier.c src/crowd.c src/exact.c src/fork.c src/loop.c src/memory.c
               src/move.c src/pace.c src/radix.c src/reduce.c src/run.c src/runtime.c src/scan.c src/stream.c src/tape.c
               src/team.c)
teff_library_kernels(src/exact_batch.c) # for the options that make it vectorise
target_link_libraries(teff PRIVATE OpenMP::OpenMP_C)
if(TEFF_CHECKED)
  foreach(name crew fault launch list mappings protect reach rehearse shuffle slots uses)
    target_sources(teff PRIVATE src/checked/${name}.c)
  endforeach()
endif()

# Whatever gcc links with Teff may hold device sources, which are then optimised together.
teff_add_stand_ins(cc1.sh lto1)
teff_add_stand_ins(collect2.sh collect2)
set(by_gcc "$<OR:$<LINK_LANG_AND_ID:C,GNU>,$<LINK_LANG_AND_ID:CXX,GNU>,$<LINK_LANG_AND_ID:Fortran,GNU>>")
target_link_options(teff INTERFACE "$<${by_gcc}:-B${TEFF_IMPL_STAND_INS}>")

# The other backends' files are for teff_check_kernels.
teff_install_backend_files(Toolchain.cmake CheckKernels.cmake LinkTime.cmake ../cuda/check ../cuda/clang ../cuda/nvidia
                           ../gpu/constants.awk ../gpu/include ../gpu/wrapper.in ../gpu/wrapper_cxx.in)
