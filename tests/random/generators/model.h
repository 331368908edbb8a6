/* A serial model of a generator, written from the manual over the engines' own draws, and what the tests share. */
#ifndef TEFF_TESTS_GENERATORS_MODEL_H
#define TEFF_TESTS_GENERATORS_MODEL_H

#include "engines.h"
#include "harness.h"

#define SEED 0x0123456789ABCDEFu

/* In the order of a checkpoint's numbers. The model has no values for SMALL_POISSON, which uses a table. */
typedef enum {
  NO_KIND,
  U8,
  U16,
  U32,
  U64,
  F16,
  F32,
  F64,
  NORMAL32,
  NORMAL64,
  LOGNORMAL32,
  LOGNORMAL64,
  POISSON,
  DISCRETE,
  SMALL_POISSON,
  KINDS
} kind;

#define TEST_EACH_ENGINE(name) TEST_EACH(name, 0, ENGINES)

typedef struct {
  teff_engine engine;
  uint64_t seed, dimensions;
  unsigned __int128 row_start; /* each lane's outputs before the current row */
  kind last;
  uint64_t used; /* values of the last kind since then */
} model;

model model_of(teff_engine engine, uint64_t seed, uint64_t offset, uint64_t dimensions);
teff_generator *generator_of(teff_engine engine, uint64_t seed, uint64_t offset, uint64_t dimensions);

/* What a fill of `count` values would have at `index`, and the move past that fill. */
uint64_t model_value(model m, kind k, teff_index index, teff_index count);
void model_pass(model *m, kind k, teff_index count);

/* Whether its lanes cannot jump, and so have no offset, and are part of a checkpoint. */
bool steps(teff_engine engine);

size_t bytes_of(kind k);
uint64_t row_values(teff_engine engine, kind k);
uint64_t value_at(const void *values, kind k, teff_index i);

/* Each kind has fixed parameters. */
teff_status generate(teff_generator *g, kind k, void *out, teff_index count);

/* A TEFF_HOST copy of the next values, which were made `shift` values into an allocation and touched nothing else. */
void *fill_and_fetch(teff_generator *g, kind k, teff_index count, int shift);

/* Fills, and compares both ends and a sample of the rest with the model, which it moves on. */
void assert_fill_follows(teff_generator *g, model *m, kind k, teff_index count, int shift);

void make_tables(void);
void free_tables(void);

#endif
