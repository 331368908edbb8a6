if(NOT TEFF_CHECKED)
  return()
endif()

add_executable(test_faults checked/main.c)
teff_target_kernels(test_faults PRIVATE checked/memory.c checked/kernels.c)
target_compile_options(test_faults PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-w>) # nvcc sees some of the faults

# The mended program must run in silence, and the wrong one must print what matches and then have `ran` or `died`.
# A closing $ lets nothing follow the match. Any further arguments go in the environment and the test's name.
function(teff_add_fault program ending regex)
  string(JOIN _ name fault ${program} ${ARGN})
  string(REGEX REPLACE "TEFF_|OMP_|=" "" name ${name})
  string(TOLOWER ${name} name)
  string(REPLACE "$.*" "" regex "${regex}.*")
  teff_add_output_test(${name} "^<mended ran>\n${regex}<wrong ${ending}>" test_faults ${program})
  set_tests_properties(${name} PROPERTIES LABELS checked
                       ENVIRONMENT "TEFF_GUARD=;TEFF_SHUFFLE=;TEFF_TEAM_SIZE=;ASAN_OPTIONS=detect_leaks=0;${ARGN}")
endfunction()

set(origin "the array from TEFF_NEW at memory.c:[0-9]+")
set(array "${origin} .800 bytes of TEFF_DEVICE memory.")
set(managed "${origin} .800 bytes of TEFF_MANAGED memory.")
set(foreign "stack, malloc or static memory at 0x[0-9a-f]+, which kernels cannot reach")
set(count_up "teff_parallel_for.count_up.")
set(not_live "teff_free: 0x[0-9a-f]+ is not a live allocation from TEFF_NEW")

teff_add_fault(stack_pointer ran "${count_up}: argument 1 points to ${foreign}\n$")
teff_add_fault(malloc_pointer ran "teff_parallel_reduce.add_up.: argument 1 points to ${foreign}")
teff_add_fault(host_pointer ran "${count_up}: argument 1 points to ${origin} .800 bytes of TEFF_HOST memory., which")
teff_add_fault(malloc_view ran "teff_parallel_for.copy_out.: argument 2, view \"input\", points to ${foreign}")
teff_add_fault(malloc_sort ran "teff_sort: the key array is in ${foreign}")
teff_add_fault(stack_result ran "teff_parallel_reduce_async.add_up.: the result's pointer leads to ${foreign}")
teff_add_fault(device_result ran
               "teff_parallel_reduce.add_up.: the result.* TEFF_DEVICE memory, which needs the _async")
teff_add_fault(write_past ran "teff_fence: ${count_up} failed: there was a write outside ${array}, at byte: 800\n$")
teff_add_fault(add_before ran "teff_parallel_reduce: teff_parallel_reduce.bump. failed: .* ${array}, at byte: -2")
teff_add_fault(host_write_past ran "teff_free: .* outside ${origin} .5 bytes of TEFF_HOST memory., at byte: 5")
teff_add_fault(double_free ran "${not_live}: ${array} has been freed already")
teff_add_fault(foreign_free ran "${not_live}: Teff did not allocate it")
teff_add_fault(inner_free ran "${not_live}: it is byte 8 of ${array}")
teff_add_fault(launch_after_free ran "${count_up}: argument 1 points to ${array}, which has been freed")
teff_add_fault(copy_overrun ran "teff_copy: 8 bytes overrun the destination, which has 0 from byte 800 of ${array}")
teff_add_fault(copy_after_free ran "teff_copy: the source is in ${array}, which has been freed")
teff_add_fault(loan_unpaired ran "teff_host_access_end: ${array} has no teff_host_access_begin to end")
string(CONCAT list "teff_finalize: 1608 bytes in 3 allocations have not been freed:\n  ${array}\n"
       "  view \"u\" .10. .40 bytes of TEFF_MANAGED memory., whose owner teff_subview replaced by a part of itself\n"
       "  the array from teff_pool_create .768 bytes")
teff_add_fault(leaks ran "${list}")
if(CMAKE_BUILD_TYPE MATCHES "Rel") # only an optimising compiler follows the pointer
  teff_add_fault(copy_to_stack ran "teff_copy: 800 bytes overrun the destination, which has 32 of host memory")
endif()

set(index "shift failed: view \"u\" has the extent 10 in dimension 1, and no index: 10")
set(outer "look_back failed: view \"a label of 28 bytes, or more\" has the extent 4 in dimension 1, and no index: -1")
if(NOT TEFF_BACKEND STREQUAL simulated) # which reads TEFF_AT as device code everywhere
  teff_add_fault(host_index died "host_index failed: view \"ghosts\" has the extent 4 in dimension 0, and no index: -1")
endif()
teff_add_fault(pool_index ran "teff_fence: draw, whose pool has the streams .-2, 10.: teff_pool_get failed: .*: 10")
set(relay "failed: the sum is a reduction's acc")
teff_add_fault(exact_round ran "teff_parallel_reduce: teff_exact_round ${relay}")
teff_add_fault(exact_atomic ran "teff_parallel_reduce: teff_exact_atomic_add ${relay}")
teff_add_fault(exact_join ran "teff_parallel_reduce: teff_exact_join ${relay}")
teff_add_fault(exact_overwrite ran "teff_parallel_reduce: an exact reduction failed: its kernel overwrote acc")

foreach(setting TEFF_GUARD=page TEFF_SHUFFLE=-1 TEFF_TEAM_SIZE=3)
  string(REGEX REPLACE "=(.*)" " is '\\1'" complaint ${setting})
  string(REGEX REPLACE "TEFF_(.*)=.*" "fault_bad_\\1" name ${setting})
  string(TOLOWER ${name} name)
  teff_add_output_test(${name} "TEFF_NEW: ${complaint}. set it to" test_faults double_free mended)
  set_tests_properties(${name} PROPERTIES LABELS checked ENVIRONMENT ${setting})
endforeach()

if(NOT TEFF_BACKEND STREQUAL openmp)
  teff_add_fault(view_index ran "teff_fence: ${index}")
  teff_add_fault(outer_index ran "teff_fence: ${outer}")
  return()
endif()

teff_add_fault(view_index died "teff_parallel_for_2d.shift.: ${index}")
teff_add_fault(outer_index died "teff_parallel_for_3d.look_back.: ${outer}")
teff_add_fault(far_past died "${count_up}: the kernel ran past the end of ${array}, to byte [0-9]+" OMP_NUM_THREADS=1)

set(touched "teff: host code touched byte")
foreach(guard TEFF_GUARD=keys TEFF_GUARD=pages)
  teff_add_fault(host_read died "${touched} 80 of ${array}, which only kernels can reach" ${guard})
  teff_add_fault(host_write died "${touched} 48 of view \"u\" .3 x 4. .96 bytes of TEFF_DEVICE memory." ${guard})
  teff_add_fault(worker_read died "${touched} 8 of ${array}" ${guard})
  teff_add_fault(loan_ended died "${touched} 16 of ${array}" ${guard})
  teff_add_fault(loan_of_another died "${touched} 24 of ${array}" ${guard})
  teff_add_fault(managed_early died "${touched} 32 of ${managed}, with no wait since ${count_up}" ${guard})
  teff_add_fault(managed_fill died "${touched} 0 of ${managed}, with no wait since teff_fill" ${guard})
  teff_add_fault(managed_stream died "${touched} 0 of ${managed}, with no wait since ${count_up}" ${guard})
  teff_add_fault(struct_after_free died
                 "teff_parallel_reduce.bump.: the kernel touched byte 56 of ${array}, which has been freed" ${guard})
endforeach()
teff_add_fault(managed_sort died "${touched} 0 of ${managed}, with no wait since teff_sort\n")
teff_add_fault(without_keys died "${touched} 80 of ${array}")
teff_add_fault(host_read ran "" TEFF_GUARD=off)
teff_add_fault(handler_before died "${touched} 80 of [^\n]*\nthe program's handler\n")
teff_add_fault(handler_after died "${touched} 80 of [^\n]*\nthe program's handler\n")

teff_add_fault(uninitialised ran "the sum is -?nan")
teff_add_fault(dependence ran "the sum is [0-9]+" TEFF_SHUFFLE=1 OMP_NUM_THREADS=1)
foreach(program barrier_before_read barrier_from_leader barrier_to_leader barrier_before_reduce scratch_unset)
  teff_add_fault(${program} ran "team 6 is wrong\nteam 7 is wrong")
endforeach()
set(failed "teff_fence: cooperate failed:")
teff_add_fault(barrier_for_some ran "${failed} only some members reach a barrier in team: 6")
teff_add_fault(reduce_for_some ran "${failed} the members do not all make the same reductions and scans in team: 6")
teff_add_fault(scratch_overrun ran "${failed} there was a write past the scratch of team: 6")

# Correct programs keep their bits, however they are run.
foreach(test view_kernels team_members team_order)
  add_test(NAME ${test}_shuffled COMMAND test_${test})
  set_property(TEST ${test}_shuffled PROPERTY ENVIRONMENT TEFF_SHUFFLE=7 TEFF_GUARD=pages TEFF_TEAM_SIZE=2
               OMP_NUM_THREADS=5 OMP_WAIT_POLICY=passive)
endforeach()
