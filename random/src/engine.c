#include <teff/core/backend.h>
#include <teff/random/engine.h>

#define NAME(T, id, ...) [id] = #T,
static const char *const type_names[] = {TEFF_IMPL_ENGINE_LIST(NAME)};

const char *teff_engine_name(teff_engine engine) {
  if (engine == TEFF_NO_ENGINE || (size_t)engine >= sizeof type_names / sizeof *type_names) return NULL;
  return type_names[engine] + strlen("teff_");
}

void teff_impl_rng_refuse_on_host(const char *call, const char *text, teff_impl_fail_value value) {
  if (teff_impl_backend_in_kernel())
    teff_impl_fail_on_host(call, text, value);
  else
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s: %s", call, text, teff_impl_fail_numeral(value).text);
}
