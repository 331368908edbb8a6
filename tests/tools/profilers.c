/* Teff reads the environment once and reports at exit, so each case here runs profiled.c and reads its output. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define KOKKOS "KOKKOS_TOOLS_LIBS='" MOCK "'"

static char output[1 << 16];

static void run_program(int status, const char *environment, const char *program, const char *task) {
  char command[4096];
  snprintf(command, sizeof command, "%s %s %s 2>&1", environment, program, task);
  FILE *const pipe = popen(command, "r"); // NOLINT(cert-env33-c): the shell sets the environment
  ck_assert_ptr_nonnull(pipe);
  output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
  const int ended = pclose(pipe);
  ck_assert_msg(WIFEXITED(ended) && WEXITSTATUS(ended) == status, "%s: %d\n%.1500s", command, ended, output);
}

static void run_to(int status, const char *environment, const char *task) {
  run_program(status, environment, PROGRAM, task);
}

static void run(const char *environment, const char *task) { run_to(0, environment, task); }

static void assert_has(const char *pattern) {
  regex_t regex;
  ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), 0);
  const int missing = regexec(&regex, output, 0, NULL, 0);
  regfree(&regex);
  ck_assert_msg(!missing, "no '%s' in\n%.1500s", pattern, output);
}

static int occurrences(const char *text) {
  int count = 0;
  for (const char *at = output; (at = strstr(at, text)); at++) count++;
  return count;
}

#define TIMES " +[0-9.]+ +[0-9.]+ +[0-9.]+  "

TEST(all_is_quiet_unless_asked) {
  run("TEFF_PROFILE=0 TEFF_TRACE= KOKKOS_TOOLS_LIBS= LD_LIBRARY_PATH='" MOCK_FOLDER "':$LD_LIBRARY_PATH", "tour");
  ck_assert_str_eq(output, "");
}

TEST(the_table_counts_calls_bytes_and_memory) {
  run("TEFF_PROFILE=1", "tour");
  assert_has(" 2" TIMES "for +number\n");
  assert_has(" 1" TIMES "reduce +add\n");
  assert_has(" 1" TIMES "scan +prefix\n");
  assert_has(" 1" TIMES "for +each_team\n");
  assert_has(" 1" TIMES "call +teff_fill\n");
  assert_has(" 2" TIMES "copy +teff_copy\n");
  assert_has(" 1" TIMES "region +outer\n");
  assert_has(" 1 +[0-9.]+ +800  device to pinned\n");
  assert_has(" 1 +[0-9.]+ +16  host to device\n");
  assert_has(" 8000 +0  device\n +0 +0  host\n +800 +0  pinned\n +0 +0  managed\n");
  ck_assert_int_eq(occurrences("  for  "), 2);
}

TEST(the_table_has_times_in_falling_order) {
  run("TEFF_PROFILE=1", "rest");
  int calls;
  double total, mean;
  char name[16];
  ck_assert_int_eq(sscanf(strstr(output, "name\n"), "name %d %lf %lf %*f region %15s", &calls, &total, &mean, name), 4);
  ck_assert_str_eq(name, "long");
  ck_assert_int_eq(calls, 2);
  ck_assert_double_ge(total, 20); /* it slept for that long */
  ck_assert_double_eq_tol(mean, total * 1000 / 2, 1);
  assert_has("long\n.*short\n");
}

TEST(a_sort_is_one_step_and_its_workspace_counts) {
  run("TEFF_PROFILE=1", "sort");
  assert_has("name\n +1" TIMES "call +teff_sort_by_key\n\n");
  long peak, left;
  ck_assert_int_eq(sscanf(strstr(output, "space\n"), "space %ld %ld", &peak, &left), 2);
  ck_assert_int_ge(peak, 32000); /* the arrays and a copy */
  ck_assert_int_eq(left, 0);
}

TEST(tools_see_each_run_of_a_graph) {
  run("TEFF_PROFILE=1", "replay");
  assert_has(" 3" TIMES "for +number\n");
  assert_has(" 3" TIMES "region +step\n");
  assert_has(" 8000 +0  device");
  run(KOKKOS, "replay");
  ck_assert(occurrences("push step\n") == 3 && occurrences("for number\n") == 3 && occurrences("pop\n") == 3);
}

TEST(threads_share_the_tools) {
  run("TEFF_PROFILE=1", "threads");
  assert_has(" 100" TIMES "for +number\n +100" TIMES "region +round\n");
  assert_has(" (8|16|24|32)000 +0  device");
  run(KOKKOS, "threads");
  ck_assert_int_eq(occurrences("for number\nend for\n"), 100);
  ck_assert_int_eq(occurrences("deallocate"), 100);
#ifdef TEFF_BACKEND_OPENMP
  run(KOKKOS " OMP_NUM_THREADS=2", "region_in_kernel");
  assert_has("for use_region\npush in a kernel\npop\nend for\n");
#endif
}

TEST(a_kokkos_tool_hears_of_everything) {
  const bool cuda = strcmp(teff_backend_name(), "cuda") == 0, hip = strcmp(teff_backend_name(), "hip") == 0;
  const char *const device = cuda ? "Cuda" : hip ? "HIP" : "Host";
  const char *const pinned = cuda ? "CudaHostPinned" : hip ? "HIPHostPinned" : "Host";
  char expected[1024];
  snprintf(expected, sizeof expected,
           "init 0 new\nargument --one\nargument two\nallocate %s x 8000\nallocate %s array[100] 800\npush outer\n"
           "for number\nend for\nfor number\nend for\npush in \"quotes\"\n\nreduce add\nend reduce\nscan prefix\n"
           "end scan\npop\nfor each_team\nend for\npop\nfor teff_fill\nend for\ncopy %s array[100] <- %s x 800\n"
           "end copy\ncopy %s x <- Host unmanaged 16\nend copy\nfence teff_fence\nend fence\n"
           "deallocate %s array[100] 800\ndeallocate %s x 8000\nfinalize\n",
           device, pinned, pinned, device, device, pinned, device);
  run(KOKKOS " KOKKOS_TOOLS_ARGS='--one  two'", "tour");
  ck_assert_str_eq(output, expected);
  run("KOKKOS_PROFILE_LIBRARY='" MOCK ";next.so' KOKKOS_TOOLS_ARGS='--one two' MOCK_FENCES_ITSELF=1", "tour");
  ck_assert_str_eq(output, expected);
  run(KOKKOS " MOCK_SHOWS_DEVICE=1", "sort");
  assert_has(cuda  ? "type 2\nfor teff_sort_by_key\n"
             : hip ? "type 3\nfor teff_sort_by_key\n"
                   : "type 1\nfor teff_sort_by_key\n");
}

TEST(a_kokkos_tool_ends_once_with_nothing_open) {
  run(KOKKOS, "restart");
  ck_assert_str_eq(output, "init 0 new\nfor number\nend for\nfinalize\n");
  run_to(1, KOKKOS, "fail");
  assert_has("push left open\nfor number\nend for\n[^\n]*before it begins\npop\nfinalize\n");
  run_to(1, KOKKOS, "fail_in_step");
  assert_has("reduce add\n[^\n]*is NULL\nend reduce\nfinalize\n");
}

#ifdef __GLIBC__
TEST(a_kokkos_tool_ends_before_its_thread_local_objects) {
  run(KOKKOS " MOCK_ENDS_WITH_THREAD=1", "tour");
  assert_has("x 8000\nfinalize\ndestroyed\n$");
  run_to(1, KOKKOS " MOCK_ENDS_WITH_THREAD=1", "fail");
  assert_has("before it begins\npop\nfinalize\ndestroyed\n$");
}

TEST(teff_init_starts_a_kokkos_tool_on_its_own_thread) {
  run(KOKKOS " MOCK_ENDS_WITH_THREAD=1", "init_and_threads");
  ck_assert_int_eq(occurrences("for number\nend for\n"), 100);
  ck_assert_int_eq(occurrences("finalize\ndestroyed\n"), 1);
}

TEST(a_kokkos_tool_outlives_the_worker_that_first_uses_teff) {
  run(KOKKOS " MOCK_ENDS_WITH_THREAD=1", "worker_first");
  ck_assert_int_eq(occurrences("for number\nend for\n"), 50);
  assert_has("finalize\ndestroyed\n$");
}
#endif

/* Other runtimes have threads that never end, and an emulator's count is its own. */
#if defined(TEFF_BACKEND_OPENMP) && !defined(__clang__) && !defined(EMULATED)
TEST(a_kokkos_tool_does_not_keep_a_finished_process_alive) {
  run(KOKKOS, "main_leaves");
  assert_has("finalize\n$");
}
#endif

#define ALL_TOOLS KOKKOS " TEFF_PROFILE=failed.json TEFF_TRACE=failed.trace OMP_NUM_THREADS=2"

static void read_files(const char *names) { run_program(0, "", "cat", names); }

TEST(an_error_that_ends_the_program_loses_no_output) {
  run_to(1, ALL_TOOLS, "fail_on_thread");
  assert_has("reduce add\n.*the result's pointer is NULL\n.*end reduce\nfinalize\n");
  assert_has(" 1" TIMES "for +number\n");
  read_files("failed.trace failed.json");
  assert_has("^1 number\n.*\"name\":\"number\".*}]\n$");
#ifdef TEFF_BACKEND_OPENMP
  run_to(1, ALL_TOOLS, "fail_in_kernel");
  assert_has("for nest\n.*a kernel cannot launch another.*end for\nfinalize\n");
  assert_has("Teff profile");
#endif
}

TEST(no_tool_takes_a_kernels_failure) {
  run_to(1, ALL_TOOLS " MOCK_FENCES_ITSELF=1", "fail_unseen");
  assert_has("exit: complain failed: on purpose: 3\n");
  assert_has(" 1" TIMES "for +complain\n");
  ck_assert_int_eq(occurrences("finalize\n"), 1);
  read_files("failed.trace");
  assert_has("\n2 number #1:array");
}

#ifdef SHARING_PLUGIN
TEST(names_outlive_their_plugin) {
  run_program(0, KOKKOS " TEFF_PROFILE=1 TEFF_TRACE=plugin.trace", PLUGIN_HOST,
              SHARING_PLUGIN "1.so start work " SHARING_PLUGIN "2.so close work stop close");
  assert_has(" 2" TIMES "for +plugged_in\n +2" TIMES "region +plugin's region\n");
  ck_assert_int_eq(occurrences("for plugged_in\n"), 2);
#ifdef TEFF_CHECKED
  assert_has("freed:\n  view \"plugin's view\" [^\n]*\n  the array from TEFF_NEW at plugin.c:");
#endif
  read_files("plugin.trace");
  assert_has("\n2 plugged_in #1:plugin's view ");
}
#endif

#ifdef OWNING_PLUGIN
TEST(copies_of_teff_share_a_kokkos_tool_and_not_their_files) {
  remove("copies.trace.copy2");
  run_program(0, KOKKOS " MOCK_ENDS_WITH_THREAD=1 TEFF_PROFILE=1 TEFF_TRACE=copies.trace", PLUGIN_HOST,
              OWNING_PLUGIN "1.so start work " OWNING_PLUGIN "2.so work first stop close last work close");
  ck_assert_int_eq(occurrences("init "), 1);
  ck_assert_int_eq(occurrences("for plugged_in\n"), 3);
  ck_assert_int_eq(occurrences("finalize\n"), 1);
  assert_has(" 1" TIMES "for +plugged_in\n");
  assert_has(" 2" TIMES "for +plugged_in\n");
  read_files("copies.trace copies.trace.copy2");
  assert_has("^1 plugged_in\n1 [^\n]*\n1 plugged_in\n.*\n2 plugged_in\n");
}
#endif

TEST(refused_launches_are_not_counted) {
  run("TEFF_PROFILE=1", "fail and_go_on");
  assert_has("ends before it begins\n.*name\n +1" TIMES "for +number\n +1" TIMES "region +left open\n\n");
}

#define NESTED(open, close)                                                                                 \
  open "outer" open "number" close open "number" close open "in \"quotes\"\n" open "add" close open         \
       "prefix" close close open "each_team" close close open "teff_fill" close open "teff_copy" close open \
       "teff_copy" close open "teff_fence" close

TEST(roctx_is_loaded_under_a_profiler) {
  run("ROCTRACER_DOMAIN=roctx LD_LIBRARY_PATH='" MOCK_FOLDER "':$LD_LIBRARY_PATH", "tour");
  ck_assert_str_eq(output, NESTED("(", ")"));
}

#ifdef HAVE_NVTX
TEST(nvtx_has_the_names) {
  run("NVTX_INJECTION64_PATH='" MOCK "'", "tour");
  ck_assert_str_eq(output, NESTED("[", "]"));
}
#else
void prepare_suite(TCase *tests) {
  (void)tests;
  printf("skipped: the NVTX case, as its headers were not found\n");
}
#endif

TEST(a_tool_that_cannot_start_says_why_and_the_program_goes_on) {
  run("TEFF_TRACE=/no/such/trace TEFF_PROFILE=/no/such/timeline KOKKOS_TOOLS_LIBS=/no/such/tool.so", "tour and_go_on");
  assert_has("KOKKOS_TOOLS_LIBS: /no/such/tool.so");
  assert_has("TEFF_TRACE: cannot create '/no/such/trace': No such file");
  assert_has("TEFF_PROFILE: cannot create '/no/such/timeline': No such file.* 2" TIMES "for +number\n");
  run_to(1, "KOKKOS_TOOLS_LIBS=libm.so.6", "tour");
  assert_has("'libm.so.6' has no kokkosp_ function");
  run("TEFF_TRACE=/dev/full TEFF_PROFILE=/dev/full", "tour and_go_on");
  assert_has("TEFF_TRACE: cannot write step 1, where the trace ends: No space.*timeline is incomplete");
  ck_assert_int_eq(occurrences("TEFF_TRACE"), 1);
}

TEST(ranks_write_files_of_their_own) {
  run("OMPI_COMM_WORLD_RANK=3 TEFF_TRACE=ranked.trace TEFF_PROFILE=ranked.json", "sort");
  assert_has("Teff profile: [a-z]+, rank 3, ");
  ck_assert_int_eq(remove("ranked.trace.3"), 0);
  ck_assert_int_eq(remove("ranked.json.3"), 0);
}

TEST(misuse_is_refused_with_no_tool_on) {
  int on_stack = 0;
  assert_error(teff_region_push(NULL), TEFF_ERROR_ARGUMENT, "teff_region_push: the name is NULL");
  assert_ok(teff_region_push("one"));
  assert_ok(teff_region_pop());
  assert_error(teff_region_pop(), TEFF_ERROR_ARGUMENT, "teff_region_pop: this thread has no open region");
  assert_error(teff_trace_ignore(&on_stack), TEFF_ERROR_ARGUMENT, "is not in a live allocation");
  assert_error(teff_trace_mark(NULL, NULL, 0), TEFF_ERROR_ARGUMENT, "teff_trace_mark: the name is NULL");
  assert_error(teff_trace_mark("mark", NULL, 4), TEFF_ERROR_ARGUMENT, "the data of 4 bytes is NULL");
  char *const array = TEFF_NEW(char, 8, TEFF_DEVICE);
  assert_error(teff_trace_mark("mark", array + 1, 8), TEFF_ERROR_ARGUMENT, "8 bytes overrun");
  assert_ok(teff_trace_mark("mark", array + 1, 7));
  assert_ok(teff_trace_ignore(array));
  assert_ok(teff_free(array));
}
