/* The calling side of the Kokkos Tools C interface. The layouts and the symbols' names are that interface's. */
#define _POSIX_C_SOURCE 200809L
#include "tools.h"

#include <teff/core/lifetime.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { INTERFACE_VERSION = 20211015, MOST_ARGUMENTS = 64 };

typedef struct {
  char name[64];
} space_handle;

typedef struct {
  bool requires_global_fencing, reserved[255];
} tool_settings;

typedef struct {
  void (*fence)(uint32_t device);
  void (*reserved[31])(void);
} tool_actions;

typedef struct {
  void (*begin)(const char *name, uint32_t device, uint64_t *id);
  void (*end)(uint64_t id);
} bracket;

typedef void (*memory_event)(space_handle space, const char *label, const void *pointer, uint64_t bytes);

/* Any may be NULL. */
typedef struct {
  void (*init)(int sequence, uint64_t version, uint32_t devices, size_t *device_ids);
  void (*finalize)(void);
  void (*parse_args)(int count, char **arguments);
  void (*request_settings)(uint32_t count, tool_settings *settings);
  /* The interface passes the actions by value, but some releases of the sampler expect their address. With the address
     last, the calling conventions of x86-64 and Arm satisfy both. */
  void (*provide_actions)(uint32_t count, tool_actions actions, const tool_actions *address);
  void (*metadata)(const char *key, const char *value);
  bracket loop, reduce, scan, fence;
  void (*begin_copy)(space_handle, const char *, const void *, space_handle, const char *, const void *, uint64_t);
  void (*end_copy)(void);
  void (*push)(const char *name);
  void (*pop)(void);
  memory_event allocate, deallocate;
} tool_events;

static tool_events tool;
static tool_commons *shared;
static bool is_user;

/* Tools know the backends by Kokkos's numbers and the spaces by its names, and some abort on any other. */
typedef struct {
  const char *name;
  uint32_t type;
  space_handle spaces[SPACES];
} dialect;

static const dialect dialects[] = {
    {"openmp", 1, {{"Host"}, {"Host"}, {"Host"}, {"Host"}}},
    {"cuda", 2, {{"Cuda"}, {"Host"}, {"CudaHostPinned"}, {"CudaUVM"}}},
    {"hip", 3, {{"HIP"}, {"Host"}, {"HIPHostPinned"}, {"HIPManaged"}}},
};
static const dialect *backend = dialects;

static bool find_events(void *library) {
  const struct {
    const char *name;
    void *function;
  } symbols[] = {
      {"kokkosp_init_library", &tool.init},
      {"kokkosp_finalize_library", &tool.finalize},
      {"kokkosp_parse_args", &tool.parse_args},
      {"kokkosp_request_tool_settings", &tool.request_settings},
      {"kokkosp_provide_tool_programming_interface", &tool.provide_actions},
      {"kokkosp_declare_metadata", &tool.metadata},
      {"kokkosp_begin_parallel_for", &tool.loop.begin},
      {"kokkosp_end_parallel_for", &tool.loop.end},
      {"kokkosp_begin_parallel_reduce", &tool.reduce.begin},
      {"kokkosp_end_parallel_reduce", &tool.reduce.end},
      {"kokkosp_begin_parallel_scan", &tool.scan.begin},
      {"kokkosp_end_parallel_scan", &tool.scan.end},
      {"kokkosp_begin_fence", &tool.fence.begin},
      {"kokkosp_end_fence", &tool.fence.end},
      {"kokkosp_begin_deep_copy", &tool.begin_copy},
      {"kokkosp_end_deep_copy", &tool.end_copy},
      {"kokkosp_push_profile_region", &tool.push},
      {"kokkosp_pop_profile_region", &tool.pop},
      {"kokkosp_allocate_data", &tool.allocate},
      {"kokkosp_deallocate_data", &tool.deallocate},
  };
  bool any = false;
  for (size_t s = 0; s < sizeof symbols / sizeof *symbols; s++)
    any |= teff_impl_find_function(library, symbols[s].name, symbols[s].function);
  return any;
}

/* Only the first of a list is loaded. As under Kokkos, that one is a filter or a sampler, which loads the next. */
static bool load(const char *list) {
  char path[4096];
  snprintf(path, sizeof path, "%.*s", (int)strcspn(list, ";"), list);
  void *const library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  if (!library) {
    teff_impl_tool_refuses("KOKKOS_TOOLS_LIBS: %s", dlerror());
    return false;
  }
  if (find_events(library)) return true;
  teff_impl_tool_refuses("KOKKOS_TOOLS_LIBS: '%.300s' has no kokkosp_ function", path);
  dlclose(library);
  return false;
}

/* The tool may keep the words. */
static void pass_arguments(const char *given) {
  static char program[] = "teff", *words, *arguments[MOST_ARGUMENTS + 1] = {program};
  if (!tool.parse_args || !given || !(words = strdup(given))) return;
  int count = 1;
  char *rest = NULL;
  for (char *word = strtok_r(words, " ", &rest); word && count < MOST_ARGUMENTS; word = strtok_r(NULL, " ", &rest))
    arguments[count++] = word;
  tool.parse_args(count, arguments);
}

static void fence_for_tool(uint32_t device) {
  (void)device;
  teff_impl_tool_wait("a Kokkos tool's fence");
}

static void start_tool(void) {
  static const tool_actions actions = {.fence = fence_for_tool};
  tool_settings settings = {.requires_global_fencing = true};
  if (tool.init) tool.init(0, INTERFACE_VERSION, 0, NULL);
  if (tool.request_settings) tool.request_settings(1, &settings);
  if (tool.provide_actions) tool.provide_actions(1, actions, &actions);
  pass_arguments(getenv("KOKKOS_TOOLS_ARGS"));
  if (tool.metadata) tool.metadata("Teff backend", teff_backend_name());
  shared->fences = settings.requires_global_fencing;
}

/* Whether the tool still listens. Either way the caller leaves. */
static bool enter(void) {
  pthread_mutex_lock(&shared->in_kokkos);
  return !shared->finalised;
}

static void leave(void) { pthread_mutex_unlock(&shared->in_kokkos); }

unsigned teff_impl_kokkos_start(void) {
  const char *list = getenv("KOKKOS_TOOLS_LIBS");
  if (!list || !*list) list = getenv("KOKKOS_PROFILE_LIBRARY"); /* the older name */
  if (!list || !*list || !load(list)) return 0;
  for (size_t d = 0; d < sizeof dialects / sizeof *dialects; d++)
    if (strcmp(dialects[d].name, teff_backend_name()) == 0) backend = &dialects[d];

  shared = teff_impl_commons();
  enter();
  if (!shared->started) teff_impl_start_to_last(start_tool, teff_impl_kokkos_stop);
  shared->started = is_user = true;
  shared->users++;
  leave();
  return shared->fences ? KOKKOS | KOKKOS_FENCES : KOKKOS;
}

void teff_impl_kokkos_leave(void) {
  if (enter() && is_user && --shared->users == 0) teff_impl_kokkos_stop();
  is_user = false;
  leave();
}

/* A program may exit from a region or from its error handler, and tools abort if anything is left open. */
void teff_impl_kokkos_stop(void) {
  if (enter()) {
    teff_impl_kokkos_end();
    while (shared->open_regions > 0) teff_impl_kokkos_pop();
    shared->finalised = true;
    if (tool.finalize) tool.finalize();
  }
  leave();
}

static bracket bracket_for(teff_impl_step_kind kind) {
  switch (kind) {
  case TEFF_IMPL_STEP_REDUCE: return tool.reduce;
  case TEFF_IMPL_STEP_SCAN: return tool.scan;
  case TEFF_IMPL_STEP_FENCE: return tool.fence;
  default: return tool.loop;
  }
}

static void begin_step(const tool_step *step) {
  const tool_place *const to = &step->to, *const from = &step->from;
  const bracket events = bracket_for(step->kind);
  shared->step_id = 0;
  if (step->kind == TEFF_IMPL_STEP_COPY) {
    if (tool.begin_copy)
      tool.begin_copy(backend->spaces[to->space], to->label, to->pointer, backend->spaces[from->space], from->label,
                      from->pointer, step->bytes);
  } else if (events.begin) {
    /* The backend is in the top 8 bits, and the default instance is 1. */
    events.begin(step->name, backend->type << 24 | 1, &shared->step_id);
  }
  shared->in_step = true;
  shared->step_kind = step->kind;
}

static void end_step(void) {
  shared->in_step = false;
  const bracket events = bracket_for(shared->step_kind);
  if (shared->step_kind == TEFF_IMPL_STEP_COPY) {
    if (tool.end_copy) tool.end_copy();
  } else if (events.end) {
    events.end(shared->step_id);
  }
}

void teff_impl_kokkos_begin(const tool_step *step) {
  if (enter()) begin_step(step);
  leave();
}

void teff_impl_kokkos_end(void) {
  if (enter() && shared->in_step) end_step();
  leave();
}

void teff_impl_kokkos_push(const char *name) {
  if (enter() && tool.push) tool.push(name);
  shared->open_regions++;
  leave();
}

void teff_impl_kokkos_pop(void) {
  if (enter() && tool.pop) tool.pop();
  shared->open_regions--;
  leave();
}

void teff_impl_kokkos_memory(const tool_array *array, bool allocated) {
  const memory_event event = allocated ? tool.allocate : tool.deallocate;
  if (enter() && event) event(backend->spaces[array->space], array->label, array->start, array->bytes);
  leave();
}
