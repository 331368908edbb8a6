! Allocation, copies, device information and constants.
program arrays
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: int8, int16, int32, int64, real32, real64
  use checks
  use teff
  implicit none

  interface
    logical(c_bool) function same_device(name, architecture, numbers) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*), architecture(*)
      integer(c_int64_t), intent(in) :: numbers(7)
    end function
  end interface

  integer :: stat, i

  call check(teff_last_error() == '', 'there is no error at first')
  call begin_checks()
  call teff_region_push('every type  ')
  call every_type()
  call teff_region_pop()
  call teff_region_pop(stat)
  call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_region_pop: this thread has no open region')
  call sections()
  call spaces_and_wrapping()
  call errors()
  call stale_copies()
  call device_and_constants()
  call end_checks()

contains

  subroutine every_type()
    integer, parameter :: values(*) = [1, -2, 100]
    type(teff_array_i8) :: i8
    type(teff_array_i16) :: i16
    type(teff_array_i32) :: i32
    type(teff_array_i64) :: i64
    type(teff_array_f16) :: f16
    type(teff_array_f32) :: f32
    type(teff_array_f64) :: f64
    integer(int8) :: h8(3)
    integer(int16) :: h16(3)
    integer(int32) :: h32(3)
    integer(int64) :: h64(3)
    real(real32) :: r32(3)
    real(real64) :: r64(3)
    call teff_allocate(i8, 3); call teff_copy(i8, int(values, int8)); call teff_copy(h8, i8)
    call teff_allocate(i16, 3); call teff_copy(i16, int(values, int16)); call teff_copy(h16, i16)
    call teff_allocate(i32, 3); call teff_copy(i32, values); call teff_copy(h32, i32)
    call teff_allocate(i64, 3_int64); call teff_copy(i64, int(values, int64)); call teff_copy(h64, i64)
    call teff_allocate(f32, 3); call teff_copy(f32, real(values)); call teff_copy(r32, f32)
    call teff_allocate(f64, 3); call teff_copy(f64, dble(values)); call teff_copy(r64, f64)
    call check(all(h8 == values .and. h16 == values .and. h32 == values .and. h64 == values), 'integers come back')
    call check(all(nint(r32) == values .and. nint(r64) == values), 'reals come back')
    call teff_allocate(f16, 3); call teff_copy(f16, int([15360, -16384, 22080], int16)); call teff_copy(h16, f16)
    call check(all(nint(teff_f16_to_f32(h16)) == values), '16-bit reals come back')
    call teff_free(i8); call teff_free(i16); call teff_free(i32); call teff_free(i64)
    call teff_free(f16); call teff_free(f32); call teff_free(f64)
    call check(.not. teff_allocated(f64) .and. teff_size(f64) == 0, 'a freed array is not allocated')
  end subroutine

  subroutine sections()
    type :: particle
      integer :: id, charge
    end type
    type(teff_array_i32) :: d, other, part
    type(particle), target :: particles(12)
    integer, target :: cube(4, 5, 6)
    integer :: expected(4, 5, 6), flat(12), one
    integer, pointer :: strided(:)
    cube = reshape([(i, i=1, size(cube))], shape(cube))
    call teff_allocate(d, 12)
    flat = 7
    call teff_copy(flat, d)
    call check(all(flat == 0), 'a new array is zeroed')

    call teff_copy(d, cube(1:4:2, 5:1:-2, 2:3)); call teff_copy(flat, d)
    call check(all(flat == [cube(1:4:2, 5:1:-2, 2:3)]), 'from a strided and reversed section')
    expected = cube
    expected(2, 1:4, 6:2:-2) = reshape(flat, [4, 3])
    call teff_copy(cube(2, 1:4, 6:2:-2), d)
    call check(all(cube == expected), 'into a section, and nowhere else')
    call teff_copy(cube(:, 1, :), d, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_copy: the destination has 24 elements, and the source 12')
    call check(all(cube == expected), 'a refused copy leaves a section alone')

    particles = particle(-1, -1)
    call teff_copy(particles%charge, d)
    call check(all(particles%charge == flat .and. particles%id == -1), 'into one component of each element')
    strided => particles%charge
    call teff_copy(d, strided(12:1:-1)); call teff_copy(strided, d)
    call check(all(particles%charge == flat(12:1:-1) .and. particles%id == -1), 'through a pointer')
    call through_dummy(d, cube(1:3:2, 1, :))

    call teff_allocate(other, 12)
    call teff_copy(d, [(i, i=1, 12)])
    call teff_copy(other, d)
    call teff_slice(part, other, 5, 5); call teff_copy(one, part)
    call check(one == 5, 'between arrays, and from a slice into a scalar')
    call teff_slice(part, other, 13, 12); call teff_copy(flat(1:0), part)
    call check(teff_size(part) == 0, 'an empty slice')
    call teff_free(part)
    call teff_copy(flat, other)
    call check(flat(12) == 12, 'freeing a slice frees nothing')
    call teff_free(d); call teff_free(other)
  end subroutine

  ! Here the compiler cannot know whether `x` is contiguous.
  subroutine through_dummy(d, x)
    type(teff_array_i32), intent(in) :: d
    integer, intent(inout) :: x(:, :)
    integer :: flat(12)
    call teff_copy(d, x); call teff_copy(flat, d)
    call check(all(flat == [x]), 'from an assumed-shape array')
    call teff_copy(d, -flat); call teff_copy(x, d)
    call check(all([x] == -flat), 'into an assumed-shape array')
  end subroutine

  subroutine spaces_and_wrapping()
    integer, parameter :: spaces(*) = [TEFF_HOST, TEFF_PINNED, TEFF_MANAGED]
    type(teff_array_i64) :: d, wrapped
    integer(int64), pointer :: seen(:)
    integer(int64), target :: own(2)
    do i = 1, size(spaces)
      call teff_allocate(d, 2, spaces(i))
      call teff_copy(d, [5_int64, int(i, int64)])
      call teff_fence()
      call c_f_pointer(teff_c_loc(d), seen, [teff_size(d)])
      call check(all(seen == [5, i]), 'the host reads its spaces')
      call teff_wrap(wrapped, c_loc(own), 2)
      call teff_copy(wrapped, d)
      call check(all(own == [5, i]), 'into wrapped memory')
      call teff_wrap(wrapped, teff_c_loc(d), 3, stat)
      call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_wrap: 3 elements overrun an allocation with room for 2')
      call teff_free(d)
    end do
    call teff_wrap(wrapped, c_null_ptr, 1, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_wrap: the address is null')
    call teff_wrap(wrapped, c_loc(own), -1, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_wrap: the count -1')
    call teff_allocate(d, 0)
    call check(teff_allocated(d), 'an empty array is allocated')
    call teff_free(d)
  end subroutine

  subroutine errors()
    type(teff_array_f32) :: d, part
    type(teff_array_i32) :: whole
    real(real32) :: h(4)
    h = 0
    call teff_copy(d, h, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_copy: the array is not allocated')
    call teff_allocate(d, -4, stat=stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_allocate: the count -4 is negative')
    call teff_allocate(d, 2_int64**58, stat=stat)
    call check_error(stat, TEFF_ERROR_MEMORY, 'teff_allocate: out of memory')
    call teff_allocate(d, 4, space=9, stat=stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_allocate: 9 is not a teff_space')
    call teff_allocate(d, 4); call teff_allocate(whole, 4)
    call teff_allocate(d, 5, stat=stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_allocate: the array is allocated already, with 4 elements')
    call teff_copy(d, h(:3), stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_copy: the destination has 4 elements, and the source 3')
    call teff_copy(d, whole, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_copy: the arrays differ in type')
    call teff_slice(part, whole, 1, 2, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_slice: the part and the whole differ in type')
    call teff_slice(part, d, 0, 2, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_slice: an array of 4 elements has no section 0:2')
    call teff_slice(part, d, 2, 5, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'has no section 2:5')
    call teff_slice(part, d, 2, 4)
    call teff_free(d)
    call teff_copy(h(:3), part, stat)
    call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_copy: the array of 3 elements refers to freed memory')
    call teff_free(whole)
  end subroutine

  ! The allocator soon gives a freed address again.
  subroutine stale_copies()
    type(teff_array_i32) :: first, copy, later
    integer :: h(100)
    do i = 1, 20
      call teff_allocate(first, size(h), TEFF_HOST)
      copy = first
      call teff_free(first)
      call teff_allocate(later, size(h), TEFF_HOST)
      call teff_copy(h, copy, stat)
      call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_copy: the array of 100 elements refers to freed memory')
      call teff_free(copy, stat)
      call check_error(stat, TEFF_ERROR_ARGUMENT, 'teff_free: the array of 100 elements refers to freed memory')
      call teff_free(later)
    end do
  end subroutine

  subroutine device_and_constants()
    type(teff_device_properties) :: p
    call teff_device_info(p)
    call check(logical(same_device(p%name // c_null_char, p%architecture // c_null_char, &
                                   [integer(int64) :: p%device, p%device_count, p%compute_units, p%wavefront_width, &
                                    p%max_block_threads, p%memory_bytes, p%cache_bytes])), 'the properties of C')
    call check(p%f32%digits == digits(1.0) .and. p%f64%max_exponent == maxexponent(1d0) .and. &
               nint(p%f64%epsilon / epsilon(1d0)) == 1 .and. logical(p%f64%has_quiet_nan), 'the measured traits')
    call check(teff_engine_name(TEFF_MT19937_64) == 'mt19937_64', 'the last engine')
    call check(len(teff_engine_name(TEFF_NO_ENGINE)) == 0, 'no engine')
    call check(TEFF_SOBOL_DIMENSIONS == 20000 .and. TEFF_BITS_VERSION >= 1 .and. TEFF_VERSION_MAJOR >= 0, 'macros')
  end subroutine
end program
