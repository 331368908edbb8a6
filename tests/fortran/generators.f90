! Every fill, for its moments and against C's bits; then checkpoints, streams and errors.
program generators
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_int, c_null_char
  use, intrinsic :: iso_fortran_env, only: int8, int16, int32, int64, real32, real64
  use checks
  use teff
  implicit none

  interface
    logical(c_bool) function same_as_c(engine, name, values, n, bytes) bind(c)
      import
      integer(c_int), value :: engine, n, bytes
      character(kind=c_char), intent(in) :: name(*)
      integer(int8), intent(in) :: values(*)
    end function
  end interface

  integer, parameter :: n = 20001, engines(*) = [TEFF_PHILOX4X32_10, TEFF_MRG32K3A_CURAND, TEFF_SOBOL64]
  integer(int8), parameter :: bytes(0) = [integer(int8) ::]
  type(teff_generator) :: g
  integer :: engine, k

  call begin_checks()
  do k = 1, size(engines)
    engine = engines(k)
    call teff_generator_create(g, engine)
    call integers()
    call reals()
    call counts()
    call teff_generator_destroy(g)
  end do
  call known_answers()
  call checkpoints_and_streams()
  call errors()
  call end_checks()

contains

  ! Goes back to where reference.c starts, with each kind of integer in turn.
  subroutine restart()
    logical, save :: wide = .false.
    wide = .not. wide
    if (wide) then
      call teff_generator_set_seed(g, 12345_int64)
      call teff_generator_set_offset(g, 1000_int64)
    else
      call teff_generator_set_seed(g, 12345)
      call teff_generator_set_offset(g, 1000)
    end if
  end subroutine

  ! The bounds are five standard errors, and for the variance allow a kurtosis of up to 5.
  subroutine judge(name, bits, x, mean, variance)
    character(*), intent(in) :: name
    integer(int8), intent(in) :: bits(:)
    real(real64), intent(in) :: x(:), mean, variance
    character(:), allocatable :: what
    what = teff_engine_name(engine) // ', ' // name
    call check(logical(same_as_c(engine, name // c_null_char, bits, n, size(bits))), what // ': the bits of C')
    call check(abs(sum(x) / n - mean) < 5 * sqrt(variance / n), what // ': the mean')
    call check(abs(sum((x - mean)**2) / n / variance - 1) < 5 * sqrt(4.0 / n), what // ': the variance')
    call restart()
  end subroutine

  subroutine integers()
    type(teff_array_i8) :: d8
    type(teff_array_i16) :: d16
    type(teff_array_i32) :: d32
    type(teff_array_i64) :: d64
    integer(int8), save :: h8(n)
    integer(int16), save :: h16(n)
    integer(int32), save :: h32(n)
    integer(int64), save :: h64(n)
    call teff_allocate(d8, n); call teff_allocate(d16, n); call teff_allocate(d32, n); call teff_allocate(d64, n)
    call restart()
    call teff_generator_init(g)
    call teff_generate_bits(g, d8); call teff_copy(h8, d8)
    call judge('i8', h8, h8 / 2d0**8, -0.5d0 / 2**8, 1 / 12d0)
    call teff_generate_bits(g, d16); call teff_copy(h16, d16)
    call judge('i16', transfer(h16, bytes), h16 / 2d0**16, 0d0, 1 / 12d0)
    call teff_generate_bits(g, d32); call teff_copy(h32, d32)
    call judge('i32', transfer(h32, bytes), h32 / 2d0**32, 0d0, 1 / 12d0)
    call teff_generate_bits(g, d64); call teff_copy(h64, d64)
    call judge('i64', transfer(h64, bytes), real(h64, real64) / 2d0**64, 0d0, 1 / 12d0)
    call teff_free(d8); call teff_free(d16); call teff_free(d32); call teff_free(d64)
  end subroutine

  subroutine reals()
    real(real64), parameter :: log_mean = exp(0.5d0 + 0.25d0**2 / 2), log_variance = log_mean**2 * (exp(0.25d0**2) - 1)
    type(teff_array_f16) :: d16
    type(teff_array_f32) :: d32
    type(teff_array_f64) :: d64
    integer(int16), save :: h16(n)
    real(real32), save :: h32(n)
    real(real64), save :: h64(n)
    call teff_allocate(d16, n); call teff_allocate(d32, n); call teff_allocate(d64, n)
    call teff_generate_uniform(g, d16); call teff_copy(h16, d16)
    call judge('uniform f16', transfer(h16, bytes), dble(teff_f16_to_f32(h16)), 0.5d0, 1 / 12d0)
    call teff_generate_uniform(g, d32); call teff_copy(h32, d32)
    call judge('uniform f32', transfer(h32, bytes), dble(h32), 0.5d0, 1 / 12d0)
    call teff_generate_uniform(g, d64); call teff_copy(h64, d64)
    call judge('uniform f64', transfer(h64, bytes), h64, 0.5d0, 1 / 12d0)
    call teff_generate_normal(g, d32); call teff_copy(h32, d32)
    call judge('standard normal f32', transfer(h32, bytes), dble(h32), 0d0, 1d0)
    call teff_generate_normal(g, d64); call teff_copy(h64, d64)
    call judge('standard normal f64', transfer(h64, bytes), h64, 0d0, 1d0)
    call teff_generate_normal(g, d32, 3.0, 2.0); call teff_copy(h32, d32)
    call judge('normal f32', transfer(h32, bytes), dble(h32), 3d0, 4d0)
    call teff_generate_normal(g, d64, stddev=2d0, mean=3d0); call teff_copy(h64, d64)
    call judge('normal f64', transfer(h64, bytes), h64, 3d0, 4d0)
    call teff_generate_lognormal(g, d32, 0.5, 0.25); call teff_copy(h32, d32)
    call judge('lognormal f32', transfer(h32, bytes), dble(h32), log_mean, log_variance)
    call teff_generate_lognormal(g, d64, mu=0.5d0, sigma=0.25d0); call teff_copy(h64, d64)
    call judge('lognormal f64', transfer(h64, bytes), h64, log_mean, log_variance)
    call teff_free(d16); call teff_free(d32); call teff_free(d64)
  end subroutine

  subroutine counts()
    real(real64) :: spaced(5) = [3, -1, 0, -1, 1]
    type(teff_array_i32) :: d
    type(teff_discrete) :: table
    integer(int32), save :: h(n)
    call teff_allocate(d, n)
    call teff_generate_poisson(g, d, 20d0); call teff_copy(h, d)
    call judge('poisson', transfer(h, bytes), dble(h), 20d0, 20d0)
    call teff_generate_poisson(g, d, 20.0); call teff_copy(h, d)
    call judge('poisson', transfer(h, bytes), dble(h), 20d0, 20d0)

    call teff_discrete_create(table, spaced(::2))
    call teff_generate_discrete(g, d, table); call teff_copy(h, d)
    call judge('weights', transfer(h, bytes), dble(h), 0.5d0, 0.75d0)
    call teff_discrete_destroy(table)
    call teff_discrete_create(table, [3.0, 0.0, 1.0], first=1)
    call teff_generate_discrete(g, d, table); call teff_copy(h, d)
    call judge('weights', transfer(h - 1, bytes), dble(h), 1.5d0, 0.75d0)
    call teff_discrete_destroy(table)
    call teff_discrete_create_poisson(table, 500.0)
    call teff_generate_discrete(g, d, table); call teff_copy(h, d)
    call judge('poisson table', transfer(h, bytes), dble(h), 500d0, 500d0)
    call teff_discrete_destroy(table)
    call teff_free(d)
  end subroutine

  ! Philox's published block for a zero key and counter, and the start of Sobol's first two dimensions.
  subroutine known_answers()
    type(teff_array_i32) :: d, part
    integer(int32) :: h(4, 2)
    call teff_allocate(d, 8)
    call teff_slice(part, d, 3, 6)
    call teff_generator_create(g, TEFF_PHILOX4X32_10)
    call teff_generate_bits(g, part); call teff_copy(h, d)
    call check(all([h] == [0, 0, 1713891541, -513161843, -1135104948, -1694442536, 0, 0]), 'Philox into a slice')
    call teff_generator_destroy(g)
    call teff_generator_create(g, TEFF_SOBOL32)
    call teff_generator_set_dimensions(g, 2)
    call teff_generate_bits(g, d); call teff_copy(h, d)
    call check(all(shiftr(h, 30) == reshape([0, 2, 3, 1, 0, 2, 1, 3], [4, 2])), 'a column for each Sobol dimension')
    call teff_generator_destroy(g)
    call teff_free(d)
  end subroutine

  subroutine checkpoints_and_streams()
    type(teff_generator) :: restored
    type(teff_stream) :: stream, same
    type(teff_array_i64) :: d
    integer(int8), allocatable :: checkpoint(:)
    integer(int64) :: before(101), first(101), second(101)
    integer :: stat
    call teff_allocate(d, size(first))
    call teff_generator_create(g, TEFF_PHILOX4X32_10)
    call teff_generator_set_seed(g, -1)
    call teff_generate_bits(g, d); call teff_copy(before, d)
    call teff_generator_save(g, checkpoint)
    call teff_generate_bits(g, d); call teff_copy(first, d)

    call teff_generator_load(restored, checkpoint(:size(checkpoint) - 1), stat)
    call check_error(stat, TEFF_ERROR_FORMAT, 'teff_generator_load')
    call teff_generator_load(restored, checkpoint)
    call teff_stream_create(stream)
    call teff_stream_wrap(same, teff_stream_native(stream))
    call teff_generator_set_stream(restored, same)
    call teff_copy(d, before)
    call teff_generate_bits(restored, d)
    call teff_stream_fence(stream)
    call teff_copy(second, d)
    call check(all(second == first) .and. all(second /= before), 'a loaded generator goes on, in a stream')

    call teff_stream_create(stream, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_stream_create: the stream exists already')
    call teff_generator_load(restored, checkpoint, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_generator_load: the generator exists already')
    call teff_generator_destroy(restored); call teff_generator_destroy(g)
    call teff_generator_save(g, checkpoint, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_generator_save')
    call teff_generator_load(g, checkpoint) ! which the failure left whole
    call teff_generator_destroy(g)
    call teff_stream_destroy(same); call teff_stream_destroy(stream)
    call teff_free(d)
  end subroutine

  subroutine errors()
    type(teff_array_f32) :: d, never
    type(teff_array_i32) :: whole
    type(teff_discrete) :: table
    integer(int32) :: h(1)
    integer :: stat
    call teff_allocate(d, 3); call teff_allocate(whole, 1)
    call teff_generate_uniform(g, d, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_generate_uniform: the generator has not been created')
    call teff_generator_create(g, TEFF_RANLUX24, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_generator_create')
    call teff_generator_create(g, TEFF_PHILOX4X32_10, stat)
    call check(stat == TEFF_OK, 'stat is 0 on success')
    call teff_generator_create(g, TEFF_XORWOW, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_generator_create: the generator exists already')
    call teff_generator_set_offset(g, -5, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'the offset -5 is negative')
    call teff_generate_normal(g, never, stat=stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_generate_normal: the array is not allocated')
    call teff_generate_normal(g, d, stddev=-1.0, stat=stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_generate_normal_f32')
    call teff_generate_poisson(g, whole, -1.0, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_generate_poisson')
    call teff_generate_discrete(g, whole, table, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_generate_discrete')
    call teff_generate_bits(g, whole); call teff_copy(h, whole)
    call check(h(1) == 1713891541, 'errors do not advance the generator')

    call teff_discrete_create(table, [1.0, -1.0], stat=stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_discrete_create')
    call teff_discrete_create(table, [1.0], first=-1, stat=stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'the first value -1 is negative')
    call teff_discrete_create(table, [1.0])
    call teff_discrete_create_poisson(table, 1.0, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'the distribution exists already')
    call teff_discrete_destroy(table)
    call teff_generator_destroy(g)
    call teff_free(d); call teff_free(whole)
  end subroutine
end program
