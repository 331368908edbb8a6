! Arrays in Teff's memory spaces. They are handles, as Fortran itself cannot read a GPU's memory.
module teff_impl_arrays
  use, intrinsic :: iso_c_binding
  use teff_impl_constants, only: TEFF_DEVICE, TEFF_ERROR_ARGUMENT, TEFF_OK
  use teff_impl_errors
  implicit none
  private
  public :: teff_allocate, teff_wrap, teff_slice, teff_free, teff_allocated, teff_size, teff_c_loc
  public :: check_array, element_bytes

  type, public, abstract :: teff_array
    private
    type(c_ptr) :: data = c_null_ptr
    integer(c_int64_t) :: size = 0
    logical :: owner = .false.
    integer(c_int64_t) :: serial = 0 ! of Teff's allocation, which no later one at its address has; or 0
  end type

  ! The types differ only in name, which is what picks a generic's procedure.
  type, public, extends(teff_array) :: teff_array_i8
  end type
  type, public, extends(teff_array) :: teff_array_i16
  end type
  type, public, extends(teff_array) :: teff_array_i32
  end type
  type, public, extends(teff_array) :: teff_array_i64
  end type
  type, public, extends(teff_array) :: teff_array_f16
  end type
  type, public, extends(teff_array) :: teff_array_f32
  end type
  type, public, extends(teff_array) :: teff_array_f64
  end type

  interface teff_allocate
    module procedure allocate_32, allocate_64
  end interface
  interface teff_wrap
    module procedure wrap_32, wrap_64
  end interface
  interface teff_slice
    module procedure slice_32, slice_64
  end interface

  interface
    integer(c_int) function c_allocate(count, size, space, memory) bind(c, name='teff_impl_fortran_allocate')
      import
      integer(c_int64_t), value :: count
      integer(c_size_t), value :: size
      integer(c_int), value :: space
      type(c_ptr), intent(inout) :: memory
    end function
    integer(c_int) function c_free(memory) bind(c, name='teff_free')
      import
      type(c_ptr), value :: memory
    end function
    integer(c_int64_t) function c_room(memory) bind(c, name='teff_impl_fortran_room')
      import
      type(c_ptr), value :: memory
    end function
    integer(c_int64_t) function c_serial(memory) bind(c, name='teff_impl_fortran_serial')
      import
      type(c_ptr), value :: memory
    end function
  end interface

contains

  ! Allocates `count` zeroed elements, by default in TEFF_DEVICE.
  subroutine allocate_64(array, count, space, stat)
    class(teff_array), intent(inout) :: array
    integer(c_int64_t), intent(in) :: count
    integer(c_int), intent(in), optional :: space
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status, chosen
    type(c_ptr) :: data
    call begin_call()
    chosen = TEFF_DEVICE
    if (present(space)) chosen = space
    status = check_not_owner('teff_allocate', array)
    if (status == TEFF_OK) status = c_allocate(count, int(element_bytes(array), c_size_t), chosen, data)
    if (status == TEFF_OK) call set(array, data, count, owner=.true., serial=c_serial(data))
    call report(status, stat)
  end subroutine

  ! Makes an array of `count` elements at an address whose memory stays its owner's.
  subroutine wrap_64(array, address, count, stat)
    class(teff_array), intent(inout) :: array
    type(c_ptr), intent(in) :: address
    integer(c_int64_t), intent(in) :: count
    integer(c_int), intent(out), optional :: stat
    integer(c_int64_t) :: room
    integer(c_int) :: status
    call begin_call()
    room = c_room(address)
    if (.not. c_associated(address)) then
      status = refusal('teff_wrap: the address is null')
    else if (count < 0 .or. count > huge(count) / element_bytes(array)) then
      status = refusal('teff_wrap: the count ' // trim(decimal(count)) // ' is negative or too large')
    else if (room >= 0 .and. count > room / element_bytes(array)) then
      status = refusal('teff_wrap: ' // trim(decimal(count)) // ' elements overrun an allocation with room for ' // &
                       trim(decimal(room / element_bytes(array))))
    else
      status = check_not_owner('teff_wrap', array)
    end if
    if (status == TEFF_OK) call set(array, address, count, owner=.false., serial=c_serial(address))
    call report(status, stat)
  end subroutine

  ! Makes `part` the elements first:last of `whole`, counted from 1. As in Fortran, it is empty if last < first.
  subroutine slice_64(part, whole, first, last, stat)
    class(teff_array), intent(inout) :: part
    class(teff_array), intent(in) :: whole
    integer(c_int64_t), intent(in) :: first, last
    integer(c_int), intent(out), optional :: stat
    integer(c_intptr_t) :: address
    integer(c_int) :: status
    call begin_call()
    if (.not. same_type_as(part, whole)) then
      status = refusal('teff_slice: the part and the whole differ in type')
    else
      status = check_array('teff_slice', whole)
    end if
    if (status == TEFF_OK) status = check_not_owner('teff_slice', part)
    if (status /= TEFF_OK) then
      continue
    else if (last < first) then
      call set(part, whole%data, 0_c_int64_t, owner=.false., serial=whole%serial)
    else if (first < 1 .or. last > whole%size) then
      status = refusal('teff_slice: an array of ' // trim(decimal(whole%size)) // ' elements has no section ' // &
                       trim(decimal(first)) // ':' // trim(decimal(last)))
    else
      address = transfer(whole%data, address) + (first - 1) * element_bytes(whole)
      call set(part, transfer(address, c_null_ptr), last - first + 1, owner=.false., serial=whole%serial)
    end if
    call report(status, stat)
  end subroutine

  ! Frees what teff_allocate gave, after waiting for all work, and leaves any array unallocated.
  subroutine teff_free(array, stat)
    class(teff_array), intent(inout) :: array
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = TEFF_OK
    if (array%owner) status = check_array('teff_free', array)
    if (array%owner .and. status == TEFF_OK) status = c_free(array%data)
    if (status /= TEFF_ERROR_ARGUMENT) call set(array, c_null_ptr, 0_c_int64_t, owner=.false., serial=0_c_int64_t)
    call report(status, stat)
  end subroutine

  pure logical function teff_allocated(array)
    class(teff_array), intent(in) :: array
    teff_allocated = c_associated(array%data)
  end function

  pure integer(c_int64_t) function teff_size(array)
    class(teff_array), intent(in) :: array
    teff_size = array%size
  end function

  ! The first element's address, for C's kernels or, in a space that the host can read, for c_f_pointer.
  type(c_ptr) function teff_c_loc(array)
    class(teff_array), intent(in) :: array
    teff_c_loc = array%data
  end function

  pure integer function element_bytes(array)
    class(teff_array), intent(in) :: array
    select type (array)
    class is (teff_array_i8); element_bytes = 1
    class is (teff_array_i16); element_bytes = 2
    class is (teff_array_f16); element_bytes = 2
    class is (teff_array_i32); element_bytes = 4
    class is (teff_array_f32); element_bytes = 4
    class default; element_bytes = 8
    end select
  end function

  ! Refuses, in the name of `caller`, an array whose elements may not be touched.
  integer(c_int) function check_array(caller, array) result(status)
    character(*), intent(in) :: caller
    class(teff_array), intent(in) :: array
    status = TEFF_OK
    if (.not. teff_allocated(array)) then
      status = refusal(caller // ': the array is not allocated')
    else if (array%serial /= 0 .and. (array%size > 0 .or. array%owner)) then
      if (c_serial(array%data) /= array%serial) &
        status = refusal(caller // ': the array of ' // trim(decimal(array%size)) // ' elements refers to freed memory')
    end if
  end function

  ! An owner that was overwritten could never be freed.
  integer(c_int) function check_not_owner(caller, array) result(status)
    character(*), intent(in) :: caller
    class(teff_array), intent(in) :: array
    status = TEFF_OK
    if (array%owner) &
      status = refusal(caller // ': the array is allocated already, with ' // trim(decimal(array%size)) // ' elements')
  end function

  subroutine set(array, data, size, owner, serial)
    class(teff_array), intent(inout) :: array
    type(c_ptr), value :: data
    integer(c_int64_t), value :: size, serial
    logical, value :: owner
    array%data = data
    array%size = size
    array%owner = owner
    array%serial = serial
  end subroutine

  subroutine allocate_32(array, count, space, stat)
    class(teff_array), intent(inout) :: array
    integer(c_int32_t), intent(in) :: count
    integer(c_int), intent(in), optional :: space
    integer(c_int), intent(out), optional :: stat
    call allocate_64(array, int(count, c_int64_t), space, stat)
  end subroutine

  subroutine wrap_32(array, address, count, stat)
    class(teff_array), intent(inout) :: array
    type(c_ptr), intent(in) :: address
    integer(c_int32_t), intent(in) :: count
    integer(c_int), intent(out), optional :: stat
    call wrap_64(array, address, int(count, c_int64_t), stat)
  end subroutine

  subroutine slice_32(part, whole, first, last, stat)
    class(teff_array), intent(inout) :: part
    class(teff_array), intent(in) :: whole
    integer(c_int32_t), intent(in) :: first, last
    integer(c_int), intent(out), optional :: stat
    call slice_64(part, whole, int(first, c_int64_t), int(last, c_int64_t), stat)
  end subroutine
end module
