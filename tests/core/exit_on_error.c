/* The process must end at the refused call, with its message. */
#include <teff/teff.h>

int main(void) {
  teff_set_error_handler(teff_exit_on_error, NULL);
  teff_init(-1);
}
