! The fills, under generic names. Each writes the whole of its array.
module teff_impl_fills
  use, intrinsic :: iso_c_binding
  use teff_impl_arrays
  use teff_impl_constants, only: TEFF_OK
  use teff_impl_discrete
  use teff_impl_errors
  use teff_impl_generators
  implicit none
  private
  public :: teff_generate_bits, teff_generate_uniform, teff_generate_normal, teff_generate_lognormal
  public :: teff_generate_poisson, teff_generate_discrete

  interface teff_generate_bits
    module procedure bits_i8, bits_i16, bits_i32, bits_i64
  end interface
  interface teff_generate_uniform
    module procedure uniform_f16, uniform_f32, uniform_f64
  end interface
  interface teff_generate_normal
    module procedure normal_f32, normal_f64
  end interface
  interface teff_generate_lognormal
    module procedure lognormal_f32, lognormal_f64
  end interface
  interface teff_generate_poisson
    module procedure poisson_f32, poisson_f64
  end interface

  abstract interface
    integer(c_int) function plain_fill(generator, out, count) bind(c)
      import
      type(c_ptr), value :: generator, out
      integer(c_int64_t), value :: count
    end function
    integer(c_int) function scaled_fill_f32(generator, out, count, centre, spread) bind(c)
      import
      type(c_ptr), value :: generator, out
      integer(c_int64_t), value :: count
      real(c_float), value :: centre, spread
    end function
    integer(c_int) function scaled_fill_f64(generator, out, count, centre, spread) bind(c)
      import
      type(c_ptr), value :: generator, out
      integer(c_int64_t), value :: count
      real(c_double), value :: centre, spread
    end function
  end interface

  procedure(plain_fill), bind(c) :: teff_generate_u8, teff_generate_u16, teff_generate_u32, teff_generate_u64
  procedure(plain_fill), bind(c) :: teff_generate_uniform_f16, teff_generate_uniform_f32, teff_generate_uniform_f64
  procedure(scaled_fill_f32), bind(c) :: teff_generate_normal_f32, teff_generate_lognormal_f32
  procedure(scaled_fill_f64), bind(c) :: teff_generate_normal_f64, teff_generate_lognormal_f64

  interface
    integer(c_int) function c_poisson(generator, out, count, mean) bind(c, name='teff_generate_poisson')
      import
      type(c_ptr), value :: generator, out
      integer(c_int64_t), value :: count
      real(c_double), value :: mean
    end function
    integer(c_int) function c_discrete(generator, out, count, table) bind(c, name='teff_generate_discrete')
      import
      type(c_ptr), value :: generator, out
      integer(c_int64_t), value :: count
      type(discrete_table), value :: table
    end function
  end interface

contains

  integer(c_int) function check(caller, generator, out) result(status)
    character(*), intent(in) :: caller
    type(teff_generator), intent(in) :: generator
    class(teff_array), intent(in) :: out
    if (c_associated(generator_handle(generator))) then
      status = check_array(caller, out)
    else
      status = refusal(caller // ': the generator has not been created')
    end if
  end function

  subroutine fill_plain(caller, fill, generator, out, stat)
    character(*), intent(in) :: caller
    procedure(plain_fill) :: fill
    type(teff_generator), intent(in) :: generator
    class(teff_array), intent(in) :: out
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check(caller, generator, out)
    if (status == TEFF_OK) status = fill(generator_handle(generator), teff_c_loc(out), teff_size(out))
    call report(status, stat)
  end subroutine

  subroutine fill_scaled_f32(caller, fill, generator, out, centre, spread, stat)
    character(*), intent(in) :: caller
    procedure(scaled_fill_f32) :: fill
    type(teff_generator), intent(in) :: generator
    type(teff_array_f32), intent(in) :: out
    real(c_float), intent(in), optional :: centre, spread
    integer(c_int), intent(out), optional :: stat
    real(c_float) :: c, s
    integer(c_int) :: status
    call begin_call()
    c = 0
    s = 1
    if (present(centre)) c = centre
    if (present(spread)) s = spread
    status = check(caller, generator, out)
    if (status == TEFF_OK) status = fill(generator_handle(generator), teff_c_loc(out), teff_size(out), c, s)
    call report(status, stat)
  end subroutine

  subroutine fill_scaled_f64(caller, fill, generator, out, centre, spread, stat)
    character(*), intent(in) :: caller
    procedure(scaled_fill_f64) :: fill
    type(teff_generator), intent(in) :: generator
    type(teff_array_f64), intent(in) :: out
    real(c_double), intent(in), optional :: centre, spread
    integer(c_int), intent(out), optional :: stat
    real(c_double) :: c, s
    integer(c_int) :: status
    call begin_call()
    c = 0
    s = 1
    if (present(centre)) c = centre
    if (present(spread)) s = spread
    status = check(caller, generator, out)
    if (status == TEFF_OK) status = fill(generator_handle(generator), teff_c_loc(out), teff_size(out), c, s)
    call report(status, stat)
  end subroutine

  subroutine poisson_f64(generator, out, mean, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_i32), intent(in) :: out
    real(c_double), intent(in) :: mean
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check('teff_generate_poisson', generator, out)
    if (status == TEFF_OK) status = c_poisson(generator_handle(generator), teff_c_loc(out), teff_size(out), mean)
    call report(status, stat)
  end subroutine

  subroutine poisson_f32(generator, out, mean, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_i32), intent(in) :: out
    real(c_float), intent(in) :: mean
    integer(c_int), intent(out), optional :: stat
    call poisson_f64(generator, out, real(mean, c_double), stat)
  end subroutine

  subroutine teff_generate_discrete(generator, out, discrete, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_i32), intent(in) :: out
    type(teff_discrete), intent(in) :: discrete
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check('teff_generate_discrete', generator, out)
    if (status == TEFF_OK) &
      status = c_discrete(generator_handle(generator), teff_c_loc(out), teff_size(out), discrete_handle(discrete))
    call report(status, stat)
  end subroutine

  subroutine bits_i8(generator, out, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_i8), intent(in) :: out
    integer(c_int), intent(out), optional :: stat
    call fill_plain('teff_generate_bits', teff_generate_u8, generator, out, stat)
  end subroutine

  subroutine bits_i16(generator, out, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_i16), intent(in) :: out
    integer(c_int), intent(out), optional :: stat
    call fill_plain('teff_generate_bits', teff_generate_u16, generator, out, stat)
  end subroutine

  subroutine bits_i32(generator, out, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_i32), intent(in) :: out
    integer(c_int), intent(out), optional :: stat
    call fill_plain('teff_generate_bits', teff_generate_u32, generator, out, stat)
  end subroutine

  subroutine bits_i64(generator, out, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_i64), intent(in) :: out
    integer(c_int), intent(out), optional :: stat
    call fill_plain('teff_generate_bits', teff_generate_u64, generator, out, stat)
  end subroutine

  subroutine uniform_f16(generator, out, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_f16), intent(in) :: out
    integer(c_int), intent(out), optional :: stat
    call fill_plain('teff_generate_uniform', teff_generate_uniform_f16, generator, out, stat)
  end subroutine

  subroutine uniform_f32(generator, out, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_f32), intent(in) :: out
    integer(c_int), intent(out), optional :: stat
    call fill_plain('teff_generate_uniform', teff_generate_uniform_f32, generator, out, stat)
  end subroutine

  subroutine uniform_f64(generator, out, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_f64), intent(in) :: out
    integer(c_int), intent(out), optional :: stat
    call fill_plain('teff_generate_uniform', teff_generate_uniform_f64, generator, out, stat)
  end subroutine

  subroutine normal_f32(generator, out, mean, stddev, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_f32), intent(in) :: out
    real(c_float), intent(in), optional :: mean, stddev
    integer(c_int), intent(out), optional :: stat
    call fill_scaled_f32('teff_generate_normal', teff_generate_normal_f32, generator, out, mean, stddev, stat)
  end subroutine

  subroutine normal_f64(generator, out, mean, stddev, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_f64), intent(in) :: out
    real(c_double), intent(in), optional :: mean, stddev
    integer(c_int), intent(out), optional :: stat
    call fill_scaled_f64('teff_generate_normal', teff_generate_normal_f64, generator, out, mean, stddev, stat)
  end subroutine

  subroutine lognormal_f32(generator, out, mu, sigma, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_f32), intent(in) :: out
    real(c_float), intent(in), optional :: mu, sigma
    integer(c_int), intent(out), optional :: stat
    call fill_scaled_f32('teff_generate_lognormal', teff_generate_lognormal_f32, generator, out, mu, sigma, stat)
  end subroutine

  subroutine lognormal_f64(generator, out, mu, sigma, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_array_f64), intent(in) :: out
    real(c_double), intent(in), optional :: mu, sigma
    integer(c_int), intent(out), optional :: stat
    call fill_scaled_f64('teff_generate_lognormal', teff_generate_lognormal_f64, generator, out, mu, sigma, stat)
  end subroutine
end module
