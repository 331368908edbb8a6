/* What the device compiler tells the library about the GPU code that it has made of a program's device sources. */
#ifndef TEFF_GPU_IMAGE_H
#define TEFF_GPU_IMAGE_H

#include <teff/gpu/kernel.h>

#include <stdlib.h>

TEFF_IMPL_BEGIN_C

/* A global of the host's. */
typedef struct {
  char *host; /* NULL if the host's compiler left it out */
  size_t bytes;
  const size_t *slots; /* the offsets of the pointers to replace in its copy */
  size_t slot_count;
  bool constant;
  bool escapes; /* so that a pointer in any memory may lead to it */
  size_t lead;  /* how far before it such a pointer may lie */
  const char *name;
} teff_impl_gpu_variable;

/* A global that a kernel names, or may be led to. */
typedef struct {
  uint32_t variable;
  bool written; /* unless the compiler could show that it is only read */
} teff_impl_gpu_use;

/* A place that launches. A file's list ends with one that has no entry. */
typedef struct teff_impl_gpu_site {
  int number;
  const char *name;
  teff_impl_kernel common;
  const void *entry;
  struct teff_impl_gpu_image *image;
  const teff_impl_gpu_use *uses;
  size_t use_count;
  const size_t *slots; /* the offsets of the pointers to replace among its arguments */
  size_t slot_count;
  bool prints;
} teff_impl_gpu_site;

/* The address by which the runtime knows a kernel or a variable, and its name in the image. */
typedef struct {
  const void *handle;
  const char *name;
} teff_impl_gpu_symbol;

typedef struct teff_impl_gpu_image {
  const void *code; /* in the wrapper that the runtime takes */
  const teff_impl_gpu_symbol *kernels;
  size_t kernel_count;
  /* Kernels take a global's or a function's address from this table. It has a teff_impl_gpu_map, the first
     `named_count` variables' places on the device, and then the functions' on the host. */
  teff_impl_gpu_symbol table;
  const teff_impl_gpu_variable *variables;
  size_t variable_count, named_count;
  const void *const *functions;
  size_t function_count;
  bool prints, recurses, translates;
  teff_impl_gpu_file file;
  /* The library's. */
  void **registration;
  struct teff_impl_gpu_mirror *mirror;
} teff_impl_gpu_image;

/* Neither needs a GPU. */
void teff_impl_gpu_add_image(teff_impl_gpu_image *image);
void teff_impl_gpu_remove_image(teff_impl_gpu_image *image);

TEFF_IMPL_END_C

/* Has the image added when its program or library is loaded. CUDA's runtime ends before the destructors run. */
#define TEFF_IMPL_KEEP_IMAGE(image)                                            \
  static void teff_impl_unload(void) { teff_impl_gpu_remove_image(&(image)); } \
  static __attribute__((constructor(101))) void teff_impl_load(void) {         \
    teff_impl_gpu_add_image(&(image));                                         \
    atexit(teff_impl_unload);                                                  \
  }

#endif
