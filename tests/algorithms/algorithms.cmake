teff_add_test(sort HOST algorithms/sort.c)
teff_add_test(compact HOST algorithms/compact.c)
teff_add_test(search KERNELS algorithms/search.c)
teff_add_test(sort_memory HOST algorithms/sort_memory.c)
target_link_options(test_sort_memory PRIVATE LINKER:--wrap=teff_impl_backend_allocate)
teff_link_internals(test_sort_memory)
teff_add_test(sort_huge KERNELS algorithms/sort_huge.c SLOW)

if(TEFF_BACKEND STREQUAL openmp)
  # An odd number of threads, and fewer than were planned for.
  add_test(NAME sort_thread_limit_3 COMMAND test_sort)
  set_property(TEST sort_thread_limit_3 PROPERTY ENVIRONMENT OMP_WAIT_POLICY=passive OMP_NUM_THREADS=7
               OMP_THREAD_LIMIT=3)
endif()

teff_add_misuse(sort_short_keys algorithms/misuse.c 1 "not compatible with any" HOST)
teff_add_misuse(sort_const_keys algorithms/misuse.c 2 "not compatible with any" HOST)
teff_add_misuse(sort_void_values algorithms/misuse.c 3 "array of voids|incomplete element type" HOST)
teff_add_misuse(compact_two_types algorithms/misuse.c 4 "a source and a destination of one type" HOST)
teff_add_misuse(compact_real_flags algorithms/misuse.c 5 "invalid operands" HOST)
