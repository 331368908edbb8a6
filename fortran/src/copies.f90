! teff_copy(to, from), between Teff's arrays and Fortran's of any rank.
module teff_impl_copies
  use, intrinsic :: iso_c_binding
  use teff_impl_arrays
  use teff_impl_constants, only: TEFF_OK
  use teff_impl_errors
  implicit none
  private
  public :: teff_copy, teff_f16_to_f32

  ! The Fortran side is declared contiguous, so the compiler packs and unpacks a section that is not.
  interface teff_copy
    module procedure between
    module procedure upload_i8, upload_i16, upload_i32, upload_i64, upload_f16, upload_f32, upload_f64
    module procedure download_i8, download_i16, download_i32, download_i64, download_f16, download_f32, download_f64
  end interface

  interface
    integer(c_int) function c_copy(to, from, bytes) bind(c, name='teff_copy')
      import
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: bytes
    end function
    pure real(c_float) function c_widen(bits) bind(c, name='teff_impl_fortran_widen')
      import
      integer(c_int16_t), value :: bits
    end function
  end interface

contains

  ! Fortran has no portable 16-bit real, so a teff_array_f16 is copied as its bits.
  elemental real(c_float) function teff_f16_to_f32(bits)
    integer(c_int16_t), intent(in) :: bits
    teff_f16_to_f32 = c_widen(bits)
  end function

  subroutine between(to, from, stat)
    class(teff_array), intent(in) :: to, from
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check_array('teff_copy', from)
    if (status == TEFF_OK .and. .not. same_type_as(to, from)) status = refusal('teff_copy: the arrays differ in type')
    if (status == TEFF_OK) status = move(to, teff_c_loc(to), teff_size(to), teff_c_loc(from), teff_size(from))
    call report(status, stat)
  end subroutine

  subroutine upload(to, from, stat)
    class(teff_array), intent(in) :: to
    type(*), intent(in), target :: from(..)
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(move(to, teff_c_loc(to), teff_size(to), address_of(from), size(from, kind=c_int64_t)), stat)
  end subroutine

  subroutine download(to, from, stat)
    type(*), intent(inout), target :: to(..)
    class(teff_array), intent(in) :: from
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(move(from, address_of(to), size(to, kind=c_int64_t), teff_c_loc(from), teff_size(from)), stat)
  end subroutine

  ! c_loc may not be given an empty array.
  type(c_ptr) function address_of(host)
    type(*), target :: host(..)
    address_of = c_null_ptr
    if (size(host, kind=c_int64_t) > 0) address_of = c_loc(host)
  end function

  ! `array` is one of the two sides.
  integer(c_int) function move(array, to, to_size, from, from_size) result(status)
    class(teff_array), intent(in) :: array
    type(c_ptr), intent(in) :: to, from
    integer(c_int64_t), intent(in) :: to_size, from_size
    status = check_array('teff_copy', array)
    if (status /= TEFF_OK) return
    if (to_size == from_size) then
      status = c_copy(to, from, int(to_size * element_bytes(array), c_size_t))
    else
      status = refusal('teff_copy: the destination has ' // trim(decimal(to_size)) // ' elements, and the source ' // &
                       trim(decimal(from_size)))
    end if
  end function

  subroutine upload_i8(to, from, stat)
    type(teff_array_i8), intent(in) :: to
    integer(c_int8_t), intent(in), contiguous, target :: from(..)
    integer(c_int), intent(out), optional :: stat
    call upload(to, from, stat)
  end subroutine

  subroutine download_i8(to, from, stat)
    integer(c_int8_t), intent(inout), contiguous, target :: to(..)
    type(teff_array_i8), intent(in) :: from
    integer(c_int), intent(out), optional :: stat
    call download(to, from, stat)
  end subroutine

  subroutine upload_i16(to, from, stat)
    type(teff_array_i16), intent(in) :: to
    integer(c_int16_t), intent(in), contiguous, target :: from(..)
    integer(c_int), intent(out), optional :: stat
    call upload(to, from, stat)
  end subroutine

  subroutine download_i16(to, from, stat)
    integer(c_int16_t), intent(inout), contiguous, target :: to(..)
    type(teff_array_i16), intent(in) :: from
    integer(c_int), intent(out), optional :: stat
    call download(to, from, stat)
  end subroutine

  subroutine upload_i32(to, from, stat)
    type(teff_array_i32), intent(in) :: to
    integer(c_int32_t), intent(in), contiguous, target :: from(..)
    integer(c_int), intent(out), optional :: stat
    call upload(to, from, stat)
  end subroutine

  subroutine download_i32(to, from, stat)
    integer(c_int32_t), intent(inout), contiguous, target :: to(..)
    type(teff_array_i32), intent(in) :: from
    integer(c_int), intent(out), optional :: stat
    call download(to, from, stat)
  end subroutine

  subroutine upload_i64(to, from, stat)
    type(teff_array_i64), intent(in) :: to
    integer(c_int64_t), intent(in), contiguous, target :: from(..)
    integer(c_int), intent(out), optional :: stat
    call upload(to, from, stat)
  end subroutine

  subroutine download_i64(to, from, stat)
    integer(c_int64_t), intent(inout), contiguous, target :: to(..)
    type(teff_array_i64), intent(in) :: from
    integer(c_int), intent(out), optional :: stat
    call download(to, from, stat)
  end subroutine

  subroutine upload_f16(to, from, stat)
    type(teff_array_f16), intent(in) :: to
    integer(c_int16_t), intent(in), contiguous, target :: from(..)
    integer(c_int), intent(out), optional :: stat
    call upload(to, from, stat)
  end subroutine

  subroutine download_f16(to, from, stat)
    integer(c_int16_t), intent(inout), contiguous, target :: to(..)
    type(teff_array_f16), intent(in) :: from
    integer(c_int), intent(out), optional :: stat
    call download(to, from, stat)
  end subroutine

  subroutine upload_f32(to, from, stat)
    type(teff_array_f32), intent(in) :: to
    real(c_float), intent(in), contiguous, target :: from(..)
    integer(c_int), intent(out), optional :: stat
    call upload(to, from, stat)
  end subroutine

  subroutine download_f32(to, from, stat)
    real(c_float), intent(inout), contiguous, target :: to(..)
    type(teff_array_f32), intent(in) :: from
    integer(c_int), intent(out), optional :: stat
    call download(to, from, stat)
  end subroutine

  subroutine upload_f64(to, from, stat)
    type(teff_array_f64), intent(in) :: to
    real(c_double), intent(in), contiguous, target :: from(..)
    integer(c_int), intent(out), optional :: stat
    call upload(to, from, stat)
  end subroutine

  subroutine download_f64(to, from, stat)
    real(c_double), intent(inout), contiguous, target :: to(..)
    type(teff_array_f64), intent(in) :: from
    integer(c_int), intent(out), optional :: stat
    call download(to, from, stat)
  end subroutine
end module
