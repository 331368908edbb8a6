! Heat spreads through a plate whose diffusivity is random. Fortran owns the arrays and draws the diffusivities, a C
! kernel takes the steps, and Fortran checks them with its own.
program plate
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t
  use teff
  implicit none

  interface
    integer(c_int) function diffuse(nx, ny, temperature, rate, steps) bind(c)
      import
      integer(c_int64_t), value :: nx, ny
      real(c_double), intent(inout) :: temperature(nx, ny)
      real(c_double), intent(in) :: rate(nx, ny)
      integer(c_int), value :: steps
    end function
  end interface

  integer(c_int64_t), parameter :: nx = 300, ny = 200
  integer, parameter :: steps = 501
  real(c_double), allocatable :: temperature(:, :), rate(:, :), u(:, :), around(:, :)
  type(teff_generator) :: generator
  type(teff_array_f64) :: draws
  integer :: step

  allocate (temperature(nx, ny), rate(nx, ny), around(nx - 2, ny - 2), source=0.0_c_double)
  temperature(1, :) = 100 ! one edge is hot
  allocate (u, source=temperature)

  call teff_generator_create(generator, TEFF_PHILOX4X32_10)
  call teff_generator_set_seed(generator, 2026)
  call teff_allocate(draws, size(rate))
  call teff_generate_uniform(generator, draws)
  call teff_copy(rate, draws)
  call teff_free(draws)
  call teff_generator_destroy(generator)
  rate = rate / 4 ! any more would be unstable

  if (diffuse(nx, ny, temperature, rate, steps) /= TEFF_OK) error stop 1

  do step = 1, steps
    around = (u(:nx - 2, 2:ny - 1) + u(3:, 2:ny - 1)) + (u(2:nx - 1, :ny - 2) + u(2:nx - 1, 3:))
    u(2:nx - 1, 2:ny - 1) = u(2:nx - 1, 2:ny - 1) + rate(2:nx - 1, 2:ny - 1) * (around - 4 * u(2:nx - 1, 2:ny - 1))
  end do

  print '(2a)', 'backend                  ', teff_backend_name()
  print '(a, f0.15)', 'temperature(10, 100)     ', temperature(10, 100)
  print '(a, es7.1)', 'difference from Fortran  ', maxval(abs(temperature - u))
  if (maxval(abs(temperature - u)) > 1e-10_c_double) error stop 'the kernel and Fortran disagree'
end program
