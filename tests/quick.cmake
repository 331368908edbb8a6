# The quick set, which `make test` and CI run: the target quick_tests builds it, and its tests have the label `quick`.
# It holds every program and test, new ones too, but those whose names start with one of these patterns. A program's
# name is read without its test_.

# Repeats at other counts of threads or ranks, and under other options.
set(slow ".*_threads_(1|4|16)$" ".*_thread_limit_" "(reduce_order|exact_launches)_num_threads" ".*_ranks_[24]$"
         "mpi_[14]$" casts_contracted math_gpu_routes ordinary_names_unoptimised allocation_failures_with_tools
         "(device_)?joined_(apart|fast|shared|by_)" "no_warnings_at_O[g1s2]" api_headers)
# Long runs, and waits for a time-out.
list(APPEND slow md_liquid neutron_sood neutron_killed mpi_waits_recoveries report$)
# Whole projects, and each refusal of teff_check_kernels but two.
list(APPEND slow "package_(installed|fetched|errors|cxx|archives|mpicc|fortran)" shock_tube_makefile
                 shortcuts manual_commands api_backends "check_[^pm]")

if(TEFF_BACKEND STREQUAL openmp)
  list(APPEND slow integer_reducers)
else()
  # Each program with device sources takes seconds to link, and so does each refusal.
  list(APPEND slow ".*_as_c" ".*_references$" "device_(maths|globals|pointers|habits|library|archive)" package_
                   "misuse_device_(malloc|long|assembly|thread|vla|ambiguous|wide)")
endif()
if(TEFF_IMPL_LANGUAGE MATCHES "^(CUDA|HIP)$")
  list(APPEND slow api_cycles) # it needs the library's files apart
endif()
if(TEFF_BACKEND STREQUAL simulated)
  list(APPEND slow "(reduce_order|team_order|exact_launches)_64" "(scan|team_mtgp32)_32" scan_in_stages)
endif()
if(TEFF_SANITIZE)
  # The first list is slow to compile. The second is mostly arithmetic, or starts MPI, which takes a second here.
  list(APPEND slow real_reducers distribution_fit distribution_calls distribution_tails engine_calls atomic
                   teff-stream stream_ "(device_)?joined_" "device_(maths|globals|pointers|habits|launches|function)"
                   "device_(library|archive)")
  list(APPEND slow casts math plain_math other_libc unoptimised_math generator_paths_avx2 neural_mixture asian md_
                   molecular landau neutron cg_ conjugate tutorial_ ".*_threads_" "mpi_(3|waits|endings)")
endif()

# Under TEFF_QUICK_TESTS these keep the build's level, as they test the optimiser or would run long without it.
if(TEFF_SANITIZE)
  set(optimised sort generator_ reduce_order$ scan$ exact_ engines$ view_kernels$ runtime$ streams$
                team_members$ pace$ replay$ harness$)
else()
  set(optimised loop$ narrow_loops$ scan$ casts$ random_kernels$ math_routes$ "(device_)?joined" sort)
endif()
list(JOIN optimised "|" optimised)

function(teff_built_by_default out folder)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  set(built "")
  foreach(target IN LISTS targets)
    get_property(excluded TARGET ${target} PROPERTY EXCLUDE_FROM_ALL)
    if(NOT excluded)
      list(APPEND built ${target})
    endif()
  endforeach()
  get_property(folders DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(folder IN LISTS folders)
    teff_built_by_default(more ${folder})
    list(APPEND built ${more})
  endforeach()
  set(${out} ${built} PARENT_SCOPE)
endfunction()

if(TARGET simulated_tests)
  get_property(targets TARGET simulated_tests PROPERTY MANUALLY_ADDED_DEPENDENCIES)
else()
  teff_built_by_default(targets ${PROJECT_SOURCE_DIR})
endif()
get_property(tests DIRECTORY PROPERTY TESTS)
foreach(pattern IN LISTS slow)
  list(FILTER targets EXCLUDE REGEX "^(test_)?${pattern}")
  list(FILTER tests EXCLUDE REGEX "^${pattern}")
endforeach()

add_custom_target(quick_tests)
add_dependencies(quick_tests ${targets})

list(FILTER targets INCLUDE REGEX "^(test_)?(${optimised})")
set_property(TARGET ${targets} PROPERTY TEFF_KEEP_LEVEL ON)

foreach(test IN LISTS tests)
  get_property(labels TEST ${test} PROPERTY LABELS)
  if(NOT exhaustive IN_LIST labels)
    set_property(TEST ${test} APPEND PROPERTY LABELS quick)
  endif()
  # Those that take turns start first, or they would be left at the end with one core busy.
  get_property(takes_turns TEST ${test} PROPERTY RESOURCE_LOCK)
  if(takes_turns)
    set_property(TEST ${test} PROPERTY COST 100)
  endif()
endforeach()
