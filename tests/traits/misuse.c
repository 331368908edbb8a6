/* Uses of traits and casts that must not compile. With no CASE, the file compiles. */
#include <teff/teff.h>

typedef struct {
  float value;
} wrapped;

double misuse(float *pointer, wrapped record, teff_bf16 brain) {
  (void)pointer, (void)record, (void)brain;
#if CASE == 1
  return teff_epsilon(int);
#elif CASE == 2
  return teff_max_exponent(uint64_t);
#elif CASE == 3
  return teff_digits(float *);
#elif CASE == 4
  return teff_f32_to_i32_rd(pointer);
#elif CASE == 5
  return teff_u64_to_f64_rz(pointer);
#elif CASE == 6
  return teff_i64_as_f64(pointer);
#elif CASE == 7
  return teff_f32_to_i32_rn(record);
#elif CASE == 8
  return teff_f16_to_f32(brain);
#elif CASE == 9
  return teff_f64_to_f32_ru(1.0, 2.0);
#elif CASE == 10
  return teff_i32_to_f32_ru(1, 2);
#else
  return teff_epsilon(float);
#endif
}
