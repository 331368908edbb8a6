#include "job.h"

#include <teff/teff.h>

#include <stdlib.h>

static const struct {
  const char *name;
  size_t bytes;
} kinds[KINDS] = {{"u32", 4},         {"uniform_f32", 4},   {"uniform_f64", 8}, {"normal_f32", 4},
                  {"normal_f64", 8},  {"lognormal_f32", 4}, {"poisson", 4},     {"poisson_1e4", 4},
                  {"poisson_3e5", 4}, {"lognormal_f64", 8}, {"u8", 1},          {"u16", 2},
                  {"u64", 8},         {"uniform_f16", 2},   {"discrete", 4}};

const char *kind_name(fill_kind k) { return kinds[k].name; }

size_t job_bytes(const job *j) { return (size_t)j->count * kinds[j->kind].bytes; }

static void ignore(teff_status status, const char *message, void *context) {
  (void)status, (void)message, (void)context;
}

bool has_generator(teff_engine engine) {
  teff_generator *generator = NULL;
  teff_set_error_handler(ignore, NULL);
  const teff_status status = teff_generator_create(&generator, engine);
  teff_set_error_handler(NULL, NULL);
  return !status && !teff_generator_destroy(generator);
}

static teff_status generate(const job *j) {
  teff_generator *const g = j->generator;
  switch (j->kind) {
  case U8: return teff_generate_u8(g, j->out, j->count);
  case U16: return teff_generate_u16(g, j->out, j->count);
  case U32: return teff_generate_u32(g, (uint32_t *)j->out, j->count);
  case U64: return teff_generate_u64(g, (uint64_t *)j->out, j->count);
  case UNIFORM_F16: return teff_generate_uniform_f16(g, j->out, j->count);
  case UNIFORM_F32: return teff_generate_uniform_f32(g, j->out, j->count);
  case UNIFORM_F64: return teff_generate_uniform_f64(g, j->out, j->count);
  case NORMAL_F32: return teff_generate_normal_f32(g, j->out, j->count, 1, 2);
  case NORMAL_F64: return teff_generate_normal_f64(g, j->out, j->count, 1, 2);
  case LOGNORMAL_F32: return teff_generate_lognormal_f32(g, j->out, j->count, 1, 2);
  case LOGNORMAL_F64: return teff_generate_lognormal_f64(g, j->out, j->count, 1, 2);
  case DISCRETE: return teff_generate_discrete(g, (uint32_t *)j->out, j->count, j->discrete);
  default: return teff_generate_poisson(g, (uint32_t *)j->out, j->count, poisson_mean(j->kind));
  }
}

void fill(void *context) {
  job *const j = context;
  if (j->seed) teff_generator_set_seed(j->generator, ++j->seed);
  if (generate(j)) exit(1);
}
