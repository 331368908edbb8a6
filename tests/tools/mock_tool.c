/* Prints what it is told as a Kokkos tool, as an NVTX tool and as roctx. It knows nothing of Teff. Like the real Kokkos
   tools it has no lock, and aborts if kernels overlap. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  char name[64];
} space;

typedef struct {
  void (*fence)(uint32_t device);
  void (*padding[31])(void);
} actions;

static uint64_t last_id = 100, open_id;
static bool destroyed;
static actions given;

#ifdef __GLIBC__
/* What a C++ compiler calls for a thread_local object. Caliper lasts as long as one of the thread that started it. */
int add_destructor(void (*)(void *), void *argument, void *in_this_library) __asm__("__cxa_thread_atexit_impl");

static void destroy(void *unused) {
  (void)unused;
  destroyed = true;
  printf("destroyed\n");
}
#endif

void kokkosp_init_library(int sequence, uint64_t version, uint32_t devices, void *information) {
  (void)devices, (void)information;
  printf("init %d %s\n", sequence, version >= 20210623 ? "new" : "old");
#ifdef __GLIBC__
  if (getenv("MOCK_ENDS_WITH_THREAD")) add_destructor(destroy, NULL, &last_id);
#endif
}

void kokkosp_finalize_library(void) {
  if (destroyed) abort();
  printf("finalize\n");
}

void kokkosp_request_tool_settings(uint32_t count, bool *requires_fences) {
  if (count >= 1 && getenv("MOCK_FENCES_ITSELF")) *requires_fences = false;
}

void kokkosp_provide_tool_programming_interface(uint32_t count, actions offered) {
  if (count >= 1) given = offered;
}

void kokkosp_parse_args(int count, char **arguments) {
  for (int a = 1; a < count; a++) printf("argument %s\n", arguments[a]);
}

static void begin(const char *kind, const char *name, uint32_t device, uint64_t *id) {
  if (open_id || destroyed) abort();
  if (getenv("MOCK_FENCES_ITSELF")) given.fence(device);
  if (getenv("MOCK_SHOWS_DEVICE")) printf("type %" PRIu32 "\n", device >> 24);
  printf("%s %s\n", kind, name);
  open_id = *id = ++last_id;
}

static void end(const char *kind, uint64_t id) {
  if (id != open_id) abort();
  open_id = 0;
  printf("end %s\n", kind);
}

void kokkosp_begin_parallel_for(const char *name, uint32_t device, uint64_t *id) { begin("for", name, device, id); }
void kokkosp_end_parallel_for(uint64_t id) { end("for", id); }
void kokkosp_begin_parallel_reduce(const char *name, uint32_t device, uint64_t *id) {
  begin("reduce", name, device, id);
}
void kokkosp_end_parallel_reduce(uint64_t id) { end("reduce", id); }
void kokkosp_begin_parallel_scan(const char *name, uint32_t device, uint64_t *id) { begin("scan", name, device, id); }
void kokkosp_end_parallel_scan(uint64_t id) { end("scan", id); }
void kokkosp_begin_fence(const char *name, uint32_t device, uint64_t *id) { begin("fence", name, device, id); }
void kokkosp_end_fence(uint64_t id) { end("fence", id); }
void kokkosp_push_profile_region(const char *name) { printf("push %s\n", name); }
void kokkosp_pop_profile_region(void) { printf("pop\n"); }

void kokkosp_allocate_data(space where, const char *label, const void *pointer, uint64_t bytes) {
  if (!pointer) abort();
  printf("allocate %s %s %" PRIu64 "\n", where.name, label, bytes);
}

void kokkosp_deallocate_data(space where, const char *label, const void *pointer, uint64_t bytes) {
  if (!pointer) abort();
  printf("deallocate %s %s %" PRIu64 "\n", where.name, label, bytes);
}

void kokkosp_begin_deep_copy(space to_space, const char *to_label, const void *to, space from_space,
                             const char *from_label, const void *from, uint64_t bytes) {
  if (!to || !from) abort();
  printf("copy %s %s <- %s %s %" PRIu64 "\n", to_space.name, to_label, from_space.name, from_label, bytes);
}

void kokkosp_end_deep_copy(void) { printf("end copy\n"); }

int roctxRangePushA(const char *name) { return printf("(%s", name); }
int roctxRangePop(void) { return printf(")"); }

#ifdef HAVE_NVTX
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

static int nvtx_push(const char *name) { return printf("[%s", name); }
static int nvtx_pop(void) { return printf("]"); }

int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table) {
  const NvtxExportTableCallbacks *const callbacks = get_table(NVTX_ETID_CALLBACKS);
  NvtxFunctionTable table;
  unsigned size;
  if (!callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &table, &size)) return 0;
  *table[NVTX_CBID_CORE_RangePushA] = (NvtxFunctionPointer)nvtx_push;
  *table[NVTX_CBID_CORE_RangePop] = (NvtxFunctionPointer)nvtx_pop;
  return 1;
}
#endif
