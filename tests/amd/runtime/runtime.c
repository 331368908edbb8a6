/* The library's host code for AMD, over a mock of HIP's runtime. This file is built for another GPU than the library.
 */
#include "mock.h"

#include "../../../backends/gpu/src/runtime.h"
#include "harness.h"

#include <unistd.h>

/* From the target IDs and the generic processors of LLVM's "User Guide for AMDGPU Backend". */
static const struct {
  const char *built, *device;
  bool runs;
} pairs[] = {
    {"gfx90a", "gfx90a:sramecc+:xnack-", true},
    {"gfx90a,gfx942", "gfx942:sramecc+:xnack+", true},
    {"gfx90a,gfx1030", "gfx942:sramecc+:xnack-", false},
    {"gfx1100", "gfx1101", false},
    {"gfx90", "gfx90a", false},
    {"gfx90a", "gfx90", false},
    {"gfx90a:xnack-", "gfx90a:sramecc+:xnack-", true},
    {"gfx90a:xnack-", "gfx90a:sramecc+:xnack+", false},
    {"gfx90a:xnack-,gfx90a:xnack+", "gfx90a:sramecc+:xnack+", true},
    {"gfx90a:xnack+:sramecc+", "gfx90a:sramecc+:xnack+", true},
    {"gfx90a:sramecc+:xnack+", "gfx90a:sramecc+:xnack-", false},
    {"gfx90a:sramecc-:xnack+", "gfx90a:sramecc+:xnack+", false},
    {"gfx90a:xnack+,gfx942", "gfx942:sramecc+:xnack-", true},
    {"gfx11-generic", "gfx1151", true},
    {"gfx11-generic", "gfx1030", false},
    {"gfx10-3-generic,gfx90a", "gfx1036", true},
    {"gfx9-generic", "gfx906:sramecc+:xnack-", true},
    {"gfx9-generic", "gfx90a:sramecc+:xnack-", false},
    {"gfx9-4-generic:xnack+", "gfx950:sramecc+:xnack+", true},
    /* Only the runtime can tell. */
    {"native", "gfx942", true},
    {"gfx90a,amdgcnspirv", "gfx942", true},
    {"gfx13-generic", "gfx942", true},
    {"", "gfx942", true},
};

TEST_EACH(names_are_matched_as_the_runtime_does, 0, sizeof pairs / sizeof *pairs) {
  hipDeviceProp_t device;
  snprintf(device.gcnArchName, sizeof device.gcnArchName, "%s", pairs[_i].device);
  char why[256];
  ck_assert_int_eq(teff_impl_gpu_lacks_code(pairs[_i].built, &device, "it", why, sizeof why), !pairs[_i].runs);
}

TEST(the_library_refuses_a_device_that_it_has_no_code_for) {
  teff_stream *stream = NULL;
  assert_error(teff_stream_create_on(&stream, 1), TEFF_ERROR_DEVICE, "a gfx701, and Teff was built for " BUILT_FOR);
  assert_ok(teff_init(0));
  assert_ok(teff_finalize());
  assert_error(teff_init(1), TEFF_ERROR_DEVICE, "; add gfx701 to CMAKE_HIP_ARCHITECTURES");
  assert_ok(teff_init(0));
}

TEFF_KERNEL void count(teff_index i, int64_t *acc) { *acc += i; }

static teff_status reduce(void) {
  int64_t sum = 0;
  return teff_parallel_reduce(count, teff_sum_i64, teff_range(0, 10), &sum);
}

TEST(a_file_for_another_gpu_never_reaches_the_runtime) {
  const int before = mock.launches;
  assert_error(reduce(), TEFF_ERROR_DEVICE,
               "teff_parallel_reduce(count): the GPU is a " BUILT_FOR
               ":sramecc+:xnack-, and this kernel was built for " ELSEWHERE "; add " BUILT_FOR " to");
  ck_assert_int_eq(mock.launches, before);
}

/* As in a build for "native". */
static void forget_architectures(void) { teff_impl_in_this_file<0>({}).file->architectures = NULL; }

TEST(the_runtimes_refusals_name_the_gpu) {
  static const hipError_t errors[] = {hipErrorNoBinaryForGpu, hipErrorInvalidKernelFile, hipErrorInvalidImage};
  forget_architectures();
  for (const hipError_t error : errors) {
    mock.launch_error = error;
    assert_error(reduce(), TEFF_ERROR_DEVICE, "no code for this GPU's architecture, " BUILT_FOR);
  }
  mock.launch_error = hipSuccess;
}

TEST(a_long_reduction_leaves_no_error) {
  forget_architectures();
  mock.reduces = true;
  assert_ok(reduce());
  mock.reduces = false;
  ck_assert_int_eq(mock.queries, 1);
  ck_assert_int_eq(hipPeekAtLastError(), hipSuccess);
}

/* Allocates and frees, and gives what that printed. */
static const char *allocate_managed(teff_index bytes, bool zeroed) {
  static char said[512];
  FILE *const log = tmpfile();
  const int kept = dup(STDERR_FILENO);
  dup2(fileno(log), STDERR_FILENO);
  mock.prefetched = 0;
  const char *const block = zeroed ? TEFF_NEW(char, bytes, TEFF_MANAGED) : TEFF_NEW_UNINIT(char, bytes, TEFF_MANAGED);
  dup2(kept, STDERR_FILENO);
  close(kept);
  rewind(log);
  said[fread(said, 1, sizeof said - 1, log)] = 0;
  fclose(log);
  ck_assert_ptr_nonnull(block);
  assert_ok(teff_free(block));
  return said;
}

TEST(managed_memory_without_xnack_is_placed_and_warned_of_once) {
  ck_assert_str_eq(allocate_managed(1 << 20, true), "");
  ck_assert_uint_eq(mock.prefetched, 0);
  ck_assert_str_eq(allocate_managed(8 << 20, true), "");
  ck_assert_uint_eq(mock.prefetched, 8 << 20);
  ck_assert_str_eq(allocate_managed(8 << 20, false),
                   "TEFF_NEW_UNINIT: warning: managed memory does not follow kernels to this GPU, as XNACK is off, and "
                   "they may be many times slower; set HSA_XNACK=1, call teff_prefetch, or use TEFF_DEVICE memory\n");
  ck_assert_uint_eq(mock.prefetched, 0);
  ck_assert_str_eq(allocate_managed(MOCK_FREE_BYTES / 2 + 1, true), "");
  ck_assert_uint_eq(mock.prefetched, 0);
}

TEST(the_advice_suits_the_gpu) {
  const auto before = mock;
  mock.names[0] = "gfx1100";
  ck_assert_str_eq(teff_impl_vendor_paging_remedy(), "call teff_prefetch, or use TEFF_DEVICE memory");
  mock.hmm = 0;
  ck_assert_str_eq(teff_impl_vendor_paging_remedy(), "use TEFF_DEVICE memory");
  mock = before;
  for (int *const reason : {&mock.xnack, &mock.integrated}) {
    *reason = 1;
    ck_assert_ptr_null(teff_impl_vendor_paging_remedy());
    allocate_managed(8 << 20, true);
    ck_assert_uint_eq(mock.prefetched, 0);
    *reason = 0;
  }
}
