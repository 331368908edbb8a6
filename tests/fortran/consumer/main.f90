program noise
  use, intrinsic :: iso_fortran_env, only: real64
  use teff
  implicit none
  type(teff_generator) :: generator
  type(teff_array_f64) :: draws
  real(real64) :: field(0:81, 0:81) = 0

  call teff_generator_create(generator, TEFF_PHILOX4X32_10)
  call teff_generator_set_seed(generator, 2026)
  call teff_allocate(draws, 80 * 80)
  call teff_generate_normal(generator, draws, mean=300.0_real64, stddev=2.0_real64)
  call teff_copy(field(1:80, 1:80), draws) ! the halo stays 0
  print '(a, f6.1)', teff_backend_name(), sum(field) / teff_size(draws)

  call teff_free(draws)
  call teff_generator_destroy(generator)
end program
