/* The same calls from C, for the Fortran tests to compare with. */
#include <teff/teff.h>

#include <string.h>

enum { SEED = 12345, OFFSET = 1000 };

static teff_status fill(const char *name, teff_generator *g, void *out, teff_index n) {
  if (!strcmp(name, "i8")) return teff_generate_u8(g, out, n);
  if (!strcmp(name, "i16")) return teff_generate_u16(g, out, n);
  if (!strcmp(name, "i32")) return teff_generate_u32(g, out, n);
  if (!strcmp(name, "i64")) return teff_generate_u64(g, out, n);
  if (!strcmp(name, "uniform f16")) return teff_generate_uniform_f16(g, out, n);
  if (!strcmp(name, "uniform f32")) return teff_generate_uniform_f32(g, out, n);
  if (!strcmp(name, "uniform f64")) return teff_generate_uniform_f64(g, out, n);
  if (!strcmp(name, "standard normal f32")) return teff_generate_normal_f32(g, out, n, 0, 1);
  if (!strcmp(name, "standard normal f64")) return teff_generate_normal_f64(g, out, n, 0, 1);
  if (!strcmp(name, "normal f32")) return teff_generate_normal_f32(g, out, n, 3, 2);
  if (!strcmp(name, "normal f64")) return teff_generate_normal_f64(g, out, n, 3, 2);
  if (!strcmp(name, "lognormal f32")) return teff_generate_lognormal_f32(g, out, n, 0.5f, 0.25f);
  if (!strcmp(name, "lognormal f64")) return teff_generate_lognormal_f64(g, out, n, 0.5, 0.25);
  if (!strcmp(name, "poisson")) return teff_generate_poisson(g, out, n, 20);
  teff_discrete table;
  teff_status status = !strcmp(name, "poisson table") ? teff_discrete_create_poisson(&table, 500)
                                                      : teff_discrete_create(&table, (const double[]){3, 0, 1}, 3);
  if (status) return status;
  status = teff_generate_discrete(g, out, n, table);
  teff_discrete_destroy(&table);
  return status;
}

/* Whether the fill of that name gives these `n` values. */
bool same_as_c(teff_engine engine, const char *name, const void *values, int n, int bytes) {
  teff_generator *g = NULL;
  char *const device = TEFF_NEW(char, bytes, TEFF_DEVICE), *const host = TEFF_NEW(char, bytes, TEFF_HOST);
  const bool same = device && host && !teff_generator_create(&g, engine) && !teff_generator_set_seed(g, SEED) &&
                    !teff_generator_set_offset(g, OFFSET) && !fill(name, g, device, n) &&
                    !teff_copy(host, device, (size_t)bytes) && memcmp(host, values, (size_t)bytes) == 0;
  teff_generator_destroy(g);
  teff_free(device);
  teff_free(host);
  return same;
}

bool same_device(const char *name, const char *architecture, const int64_t numbers[7]) {
  teff_device_properties p;
  if (teff_device_info(&p)) return false;
  const int64_t own[] = {p.device,
                         p.device_count,
                         p.compute_units,
                         p.wavefront_width,
                         p.max_block_threads,
                         (int64_t)p.memory_bytes,
                         (int64_t)p.cache_bytes};
  return !strcmp(name, p.name) && !strcmp(architecture, p.architecture) && !memcmp(numbers, own, sizeof own);
}

void set_recording(bool recording) {
  teff_graph *graph = NULL;
  if (!(recording ? teff_graph_begin(NULL) : teff_graph_end(NULL, &graph))) teff_graph_destroy(graph);
}

void leave_failure(void) { teff_kernel_fail("gave up at", 7); }

void fail_in_c(void) { teff_init(-2); }
