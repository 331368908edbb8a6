/* What the Fortran module needs and iso_c_binding cannot reach: a variadic function, inline code and macros. */
#include <teff/core/backend.h>
#include <teff/teff.h>

_Static_assert(sizeof(teff_device_properties) == 960, "runtime.f90 must follow teff_device_properties");
_Static_assert(sizeof(teff_discrete) == 32, "discrete.f90 must follow teff_discrete");

teff_status teff_impl_fortran_init(void);
teff_status teff_impl_fortran_refuse(const char *message);
teff_status teff_impl_fortran_allocate(teff_index count, size_t size, teff_space space, void **memory);
teff_index teff_impl_fortran_room(const void *pointer);
uint64_t teff_impl_fortran_serial(const void *pointer);
float teff_impl_fortran_widen(uint16_t bits);

teff_status teff_impl_fortran_init(void) { return teff_impl_init("teff_init", TEFF_IMPL_ANY_DEVICE); }

teff_status teff_impl_fortran_refuse(const char *message) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s", message);
}

teff_status teff_impl_fortran_allocate(teff_index count, size_t size, teff_space space, void **memory) {
  return teff_impl_allocate("teff_allocate", count, size, space, true, memory);
}

/* The bytes from `pointer` to the end of its allocation, or -1 if it lies in none of Teff's. */
teff_index teff_impl_fortran_room(const void *pointer) {
  teff_impl_allocation owner;
  return teff_impl_find_allocation(pointer, &owner) ? owner.start + owner.bytes - (const char *)pointer : -1;
}

/* Of the allocation that `pointer` lies in, or 0. */
uint64_t teff_impl_fortran_serial(const void *pointer) {
  teff_impl_allocation owner;
  return teff_impl_find_allocation(pointer, &owner) ? owner.serial : 0;
}

float teff_impl_fortran_widen(uint16_t bits) { return teff_f16_to_f32((teff_f16){bits}); }
