! Making, placing and saving generators.
module teff_impl_generators
  use, intrinsic :: iso_c_binding
  use teff_impl_constants, only: TEFF_ERROR_ARGUMENT, TEFF_OK
  use teff_impl_errors
  use teff_impl_runtime, only: stream_handle, teff_stream
  implicit none
  private
  public :: teff_generator_create, teff_generator_destroy, teff_generator_init, teff_generator_set_seed
  public :: teff_generator_set_offset, teff_generator_set_dimensions, teff_generator_set_stream
  public :: teff_generator_save, teff_generator_load, teff_engine_name
  public :: generator_handle

  type, public :: teff_generator
    private
    type(c_ptr) :: handle = c_null_ptr
  end type

  interface teff_generator_set_seed
    module procedure set_seed_32, set_seed_64
  end interface
  interface teff_generator_set_offset
    module procedure set_offset_32, set_offset_64
  end interface

  abstract interface
    integer(c_int) function action(generator) bind(c)
      import
      type(c_ptr), value :: generator
    end function
    integer(c_int) function setter(generator, number) bind(c)
      import
      type(c_ptr), value :: generator
      integer(c_int64_t), value :: number
    end function
  end interface

  procedure(action), bind(c, name='teff_generator_destroy') :: c_destroy
  procedure(action), bind(c, name='teff_generator_init') :: c_init
  procedure(setter), bind(c, name='teff_generator_set_seed') :: c_set_seed
  procedure(setter), bind(c, name='teff_generator_set_offset') :: c_set_offset
  procedure(setter), bind(c, name='teff_generator_set_dimensions') :: c_set_dimensions

  interface
    integer(c_int) function c_create(generator, engine) bind(c, name='teff_generator_create')
      import
      type(c_ptr), intent(inout) :: generator
      integer(c_int), value :: engine
    end function
    integer(c_int) function c_set_stream(generator, stream) bind(c, name='teff_generator_set_stream')
      import
      type(c_ptr), value :: generator, stream
    end function
    integer(c_size_t) function c_bytes(generator) bind(c, name='teff_generator_bytes')
      import
      type(c_ptr), value :: generator
    end function
    integer(c_int) function c_save(generator, buffer, bytes) bind(c, name='teff_generator_save')
      import
      type(c_ptr), value :: generator
      integer(c_int8_t), intent(out) :: buffer(*)
      integer(c_size_t), value :: bytes
    end function
    integer(c_int) function c_load(generator, buffer, bytes) bind(c, name='teff_generator_load')
      import
      type(c_ptr), intent(inout) :: generator
      integer(c_int8_t), intent(in) :: buffer(*)
      integer(c_size_t), value :: bytes
    end function
    type(c_ptr) function c_engine_name(engine) bind(c, name='teff_engine_name')
      import
      integer(c_int), value :: engine
    end function
  end interface

contains

  subroutine teff_generator_create(generator, engine, stat)
    type(teff_generator), intent(inout) :: generator
    integer(c_int), intent(in) :: engine
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check_new('teff_generator_create', generator)
    if (status == TEFF_OK) status = c_create(generator%handle, engine)
    call report(status, stat)
  end subroutine

  subroutine teff_generator_destroy(generator, stat)
    type(teff_generator), intent(inout) :: generator
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = c_destroy(generator%handle)
    if (status /= TEFF_ERROR_ARGUMENT) generator = teff_generator()
    call report(status, stat)
  end subroutine

  subroutine teff_generator_init(generator, stat)
    type(teff_generator), intent(in) :: generator
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_init(generator%handle), stat)
  end subroutine

  ! A negative seed stands for itself plus 2^64, as when C converts one.
  subroutine set_seed_64(generator, seed, stat)
    type(teff_generator), intent(in) :: generator
    integer(c_int64_t), intent(in) :: seed
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_set_seed(generator%handle, seed), stat)
  end subroutine

  subroutine set_seed_32(generator, seed, stat)
    type(teff_generator), intent(in) :: generator
    integer(c_int32_t), intent(in) :: seed
    integer(c_int), intent(out), optional :: stat
    call set_seed_64(generator, int(seed, c_int64_t), stat)
  end subroutine

  ! A negative offset is far more likely an overflow than a place past 2^63.
  subroutine set_offset_64(generator, offset, stat)
    type(teff_generator), intent(in) :: generator
    integer(c_int64_t), intent(in) :: offset
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    if (offset < 0) then
      call report(refusal('teff_generator_set_offset: the offset ' // trim(decimal(offset)) // ' is negative'), stat)
    else
      call report(c_set_offset(generator%handle, offset), stat)
    end if
  end subroutine

  subroutine set_offset_32(generator, offset, stat)
    type(teff_generator), intent(in) :: generator
    integer(c_int32_t), intent(in) :: offset
    integer(c_int), intent(out), optional :: stat
    call set_offset_64(generator, int(offset, c_int64_t), stat)
  end subroutine

  subroutine teff_generator_set_dimensions(generator, dimensions, stat)
    type(teff_generator), intent(in) :: generator
    integer(c_int32_t), intent(in) :: dimensions
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_set_dimensions(generator%handle, int(dimensions, c_int64_t)), stat)
  end subroutine

  subroutine teff_generator_set_stream(generator, stream, stat)
    type(teff_generator), intent(in) :: generator
    type(teff_stream), intent(in) :: stream
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_set_stream(generator%handle, stream_handle(stream)), stat)
  end subroutine

  ! Gives `checkpoint` the right size. A failure leaves it as it was.
  subroutine teff_generator_save(generator, checkpoint, stat)
    type(teff_generator), intent(in) :: generator
    integer(c_int8_t), allocatable, intent(inout) :: checkpoint(:)
    integer(c_int), intent(out), optional :: stat
    integer(c_int8_t), allocatable :: buffer(:)
    integer(c_int) :: status
    call begin_call()
    allocate (buffer(c_bytes(generator%handle)))
    status = c_save(generator%handle, buffer, size(buffer, kind=c_size_t))
    if (status == TEFF_OK) call move_alloc(buffer, checkpoint)
    call report(status, stat)
  end subroutine

  subroutine teff_generator_load(generator, checkpoint, stat)
    type(teff_generator), intent(inout) :: generator
    integer(c_int8_t), intent(in) :: checkpoint(:)
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check_new('teff_generator_load', generator)
    if (status == TEFF_OK) status = c_load(generator%handle, checkpoint, size(checkpoint, kind=c_size_t))
    call report(status, stat)
  end subroutine

  ! Such as 'xorwow', or '' if there is no such engine.
  function teff_engine_name(engine) result(name)
    integer(c_int), intent(in) :: engine
    character(:), allocatable :: name
    call from_c(c_engine_name(engine), name)
  end function

  integer(c_int) function check_new(caller, generator) result(status)
    character(*), intent(in) :: caller
    type(teff_generator), intent(in) :: generator
    status = TEFF_OK
    if (c_associated(generator%handle)) status = refusal(caller // ': the generator exists already')
  end function

  type(c_ptr) function generator_handle(generator)
    type(teff_generator), intent(in) :: generator
    generator_handle = generator%handle
  end function
end module
