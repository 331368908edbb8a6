! Teff for Fortran. docs/reference/fortran.md has the rules.
module teff
  use teff_impl_arrays
  use teff_impl_constants
  use teff_impl_copies
  use teff_impl_discrete
  use teff_impl_errors, only: teff_error_handler, teff_last_error, teff_set_error_handler
  use teff_impl_fills
  use teff_impl_generators
  use teff_impl_runtime
  implicit none
  private :: check_array, discrete_handle, discrete_table, element_bytes, generator_handle, stream_handle
end module
