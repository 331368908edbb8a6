# The report times the compilation of these: a program with two kernels, and the same in Kokkos.
function(add_compilation name target)
  set_target_properties(${target} PROPERTIES C_COMPILER_LAUNCHER "" CXX_COMPILER_LAUNCHER "" CUDA_COMPILER_LAUNCHER ""
                        HIP_COMPILER_LAUNCHER "")
  set_property(GLOBAL APPEND PROPERTY TEFF_COMPILATIONS
               "\"${name}\": {\"target\": \"${target}\", \"object\": \"$<TARGET_OBJECTS:${target}>\"}")
endfunction()

add_library(compile_teff OBJECT EXCLUDE_FROM_ALL)
teff_target_kernels(compile_teff PRIVATE ${PROJECT_SOURCE_DIR}/examples/mean_square/main.c)
add_compilation(Teff compile_teff)

if(BENCH_KOKKOS)
  teff_add_kokkos_objects(compile_kokkos mean_square.cpp)
  add_compilation(Kokkos compile_kokkos)
endif()
