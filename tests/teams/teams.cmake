teff_add_test(team_order KERNELS teams/order.c HOST teams/team_replay.c)
teff_add_test(team_members KERNELS teams/members.c)
teff_add_test(team_mtgp32 KERNELS teams/mtgp32.c)

if(TEFF_BACKEND STREQUAL openmp)
  add_test(NAME team_members_num_threads_5 COMMAND test_team_members)
  set_property(TEST team_members_num_threads_5 PROPERTY ENVIRONMENT OMP_WAIT_POLICY=passive OMP_NUM_THREADS=5)
endif()

set(mismatch "incompatible (pointer )?type|teff_impl_kernel_starts_with|could not match")
teff_add_misuse(team_kernel_takes_an_index teams/misuse.c 1 "${mismatch}")
teff_add_misuse(team_wrong_reducer teams/misuse.c 2 "${mismatch}")
teff_add_misuse(teams_in_host_file teams/misuse.c 0 "a launch needs a kernel file" HOST)
