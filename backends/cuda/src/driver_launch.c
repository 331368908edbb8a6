/* Launching through the driver, which takes 4% less time than the runtime does, if the kernel's handle is at hand. The
   entry point comes from the runtime, so that a program still starts on a machine with no driver. */
#include <cuda.h>
#include <pthread.h>
#include <teff/backend/vendor.h>

enum { HANDLE_BITS = 8, HANDLES = 1 << HANDLE_BITS };

typedef struct {
  const void *kernel;
  uint64_t epoch; /* and the device */
  cudaFunction_t function;
} handle;

static __thread handle handles[HANDLES];
static uint64_t epoch;

static __typeof__(cuLaunchKernel) *driver_launch;
static pthread_once_t found = PTHREAD_ONCE_INIT;

static void find_driver_launch(void) {
#if CUDART_VERSION >= 12050
  void *entry = NULL;
  if (cudaGetDriverEntryPointByVersion("cuLaunchKernel", &entry, 12000, cudaEnableLegacyStream, NULL))
    (void)cudaGetLastError();
  driver_launch = (__typeof__(driver_launch))entry;
#endif
}

void teff_impl_vendor_forget_kernels(void) { __atomic_add_fetch(&epoch, 1, __ATOMIC_RELAXED); }

/* A thread's first launch of a kernel, and any that the driver refuses, go to the runtime. That makes the context
   current, and words the errors. */
cudaError_t teff_impl_vendor_launch(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                                    cudaStream_t stream, int device) {
  handle *const known = &handles[((uintptr_t)kernel + (uintptr_t)device) * 0x9E3779B97F4A7C15u >> (64 - HANDLE_BITS)];
  const uint64_t now = __atomic_load_n(&epoch, __ATOMIC_RELAXED) << 8 | (uint64_t)device;
  if (known->kernel == kernel && known->epoch == now &&
      driver_launch(known->function, grid.x, grid.y, grid.z, block.x, block.y, block.z, (unsigned)shared_bytes, stream,
                    arguments, NULL) == CUDA_SUCCESS)
    return cudaSuccess;

  const cudaError_t error = cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
  if (error) return error;
  pthread_once(&found, find_driver_launch);
  handle learnt = {kernel, now, NULL};
  if (driver_launch && cudaGetFuncBySymbol(&learnt.function, kernel) == cudaSuccess) *known = learnt;
  return cudaSuccess;
}
