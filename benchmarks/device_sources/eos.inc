/* A stiffened gas. The file that includes this says how its functions are declared. */
#include <math.h>

EOS_FUNCTION double eos_pressure(double density, double energy) { return 3.4 * density * energy - 4.4 * 0.06; }

EOS_FUNCTION double eos_sound_speed(double density, double energy) {
  return sqrt(4.4 * (eos_pressure(density, energy) + 0.06) / density);
}
