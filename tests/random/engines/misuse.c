/* Each case must fail to compile. */
#include <teff/teff.h>

void misuse(void);

void misuse(void) {
  teff_xorwow g;
  teff_rng_init(&g, 1, 2, 3);
#if CASE == 1 /* the engine, and not its address */
  teff_rng_u32(g);
#elif CASE == 2
  teff_rng_uniform_f64((void *)&g);
#elif CASE == 3
  teff_rng_skip((const teff_xorwow *)&g, 1);
#elif CASE == 4 /* an engine that has no luxury levels */
  teff_ranlux_init(&g, 3, 1, 2, 3);
#elif CASE == 5 /* two draws whose order is open */
  teff_rng_skip(&g, teff_rng_u32(&g) - teff_rng_below(&g, 7));
#endif
}
