/* Each case must fail to compile. */
#include <teff/teff.h>

teff_status misuse(void *memory) {
#if CASE == 1
  return teff_sort((int16_t *)memory, 4);
#elif CASE == 2
  return teff_sort((const double *)memory, 4);
#elif CASE == 3
  return teff_sort_by_key((double *)memory, memory, 4);
#elif CASE == 4
  return teff_compact((float *)memory, (int32_t *)memory, (bool *)memory, 4, NULL);
#elif CASE == 5
  return teff_compact((float *)memory, (float *)memory, (float *)memory, 4, NULL);
#else
  return teff_sort((double *)memory, 4);
#endif
}
