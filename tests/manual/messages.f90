! Makes the mistakes whose messages docs/reference/fortran.md shows.
program messages
  use, intrinsic :: iso_fortran_env, only: real64
  use teff
  implicit none
  type(teff_array_f64) :: whole, part
  real(real64) :: host(24)
  integer :: stat

  call teff_allocate(whole, 12)
  call teff_copy(host, whole, stat)
  print '(a)', teff_last_error()
  call teff_slice(part, whole, 2, 4)
  call teff_free(whole)
  call teff_copy(host(:3), part, stat)
  print '(a)', teff_last_error()
end program
