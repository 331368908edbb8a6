# What a kernel file may contain, and teff_check_kernels.
teff_add_test(linkage KERNELS kernel_files/constants.c HOST kernel_files/linkage.c)

# teff_add_portability_fault(<name> <case> <what the check says> [<what nvcc says>])
# The file builds for OpenMP, and the check refuses it, as nvcc does.
function(teff_add_portability_fault name case regex)
  if(TEFF_IMPL_LANGUAGE STREQUAL CUDA AND ARGN)
    teff_add_misuse(${name} kernel_files/faults.c ${case} "${ARGN}")
  elseif(can_check_kernels)
    add_library(misuse_${name} OBJECT EXCLUDE_FROM_ALL)
    teff_target_kernels(misuse_${name} PRIVATE kernel_files/faults.c)
    target_compile_definitions(misuse_${name} PRIVATE CASE=${case})
    teff_add_failing_build(check_${name} teff_check_kernels_misuse_${name}
                           "as for a GPU.*faults.c[:0-9]+ error: ${regex}")
  endif()
endfunction()

find_program(TEFF_ANY_CLANG NAMES ${TEFF_CLANG} clang)
if(TEFF_BACKEND STREQUAL openmp AND TEFF_ANY_CLANG AND TEFF_PYTHON AND NOT CMAKE_CROSSCOMPILING)
  set(can_check_kernels TRUE)
  add_library(portable_kernels OBJECT EXCLUDE_FROM_ALL)
  teff_target_kernels(portable_kernels PRIVATE kernel_files/faults.c kernel_files/constants.c)
  target_compile_options(portable_kernels PRIVATE "SHELL:-D CASE=0")
  add_test(NAME check_portable_kernels
           COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --target teff_check_kernels_portable_kernels)
  set_tests_properties(check_portable_kernels PROPERTIES LABELS compile RESOURCE_LOCK build_tree)
elseif(TEFF_BACKEND MATCHES "cuda|hip")
  add_library(portable_kernels OBJECT)
  teff_target_kernels(portable_kernels PRIVATE kernel_files/faults.c)
  target_compile_definitions(portable_kernels PRIVATE CASE=0)
endif()

teff_add_portability_fault(uncast_pointer 1 "cannot initialize a variable of type 'double" "cannot be used to init")
teff_add_portability_fault(keyword_as_name 2 "expected unqualified-id" "expected an identifier")
teff_add_portability_fault(generic_selection 3 "'_Generic' is a C11 extension" "_Generic")
teff_add_portability_fault(variable_length_array 4 "variable length array" "parameter is not allowed")
teff_add_portability_fault(designators_out_of_order 5 "ISO C.. requires field designators" "out-of-order")
teff_add_portability_fault(vendors_name 6 "typedef redefinition" "type .*double3")
teff_add_portability_fault(unqualified_helper 7 "no matching function for call to 'helper'"
                           "calling a __host__ function")
teff_add_portability_fault(host_library 8 "no matching function for call to 'rand'" "calling a __host__ function")
teff_add_portability_fault(host_call_in_function 9 "reference to __host__ function 'rand'"
                           "calling a __host__ function")
teff_add_portability_fault(mutable_global 10 "reference to __host__ variable 'scale'"
                           "scale. is undefined in device code")
teff_add_portability_fault(unqualified_table 11 "a kernel uses the host's constant 'weights'"
                           "weights. is undefined in device code")
teff_add_portability_fault(wide_real 12 "a kernel uses long double" "is treated as 'double' in device code")
teff_add_portability_fault(complex_type 13 "a kernel uses _Complex")
teff_add_portability_fault(hidden_constant 14 "on a GPU, other files cannot link to the constant 'by_macro'")
