! Starting, stopping, waiting, profilers' regions, streams and the device's properties.
module teff_impl_runtime
  use, intrinsic :: iso_c_binding
  use teff_impl_constants, only: TEFF_ERROR_ARGUMENT, TEFF_OK
  use teff_impl_errors
  implicit none
  private
  public :: teff_init, teff_finalize, teff_fence, teff_region_push, teff_region_pop, teff_backend_name, teff_device_info
  public :: teff_stream_create, teff_stream_wrap, teff_stream_destroy, teff_stream_fence, teff_stream_native
  public :: teff_stream_create_on, teff_stream_use, teff_stream_device
  public :: stream_handle

  ! Until it is created, and after it is destroyed, it is the default stream.
  type, public :: teff_stream
    private
    type(c_ptr) :: handle = c_null_ptr
  end type

  type, public, bind(c) :: teff_measured_real
    real(c_double) :: infinity, epsilon, round_error, finite_min, finite_max, norm_min, denorm_min
    real(c_double) :: reciprocal_overflow_threshold
    integer(c_int) :: digits, digits10, max_digits10, radix, min_exponent, max_exponent, min_exponent10, max_exponent10
    logical(c_bool) :: has_quiet_nan
  end type

  ! The fields mean what C's do. The traits of C's integer types are left out.
  type, public :: teff_device_properties
    character(:), allocatable :: name, architecture
    integer(c_int) :: device, device_count, compute_units, wavefront_width, max_block_threads
    integer(c_int64_t) :: memory_bytes, cache_bytes, scratch_bytes
    type(teff_measured_real) :: f32, f64
  end type

  type, bind(c) :: c_measured_integer
    type(c_ptr) :: name
    integer(c_int64_t) :: finite_min, finite_max
    integer(c_int) :: digits, digits10
  end type

  type, bind(c) :: c_properties
    character(kind=c_char) :: name(256), architecture(64)
    integer(c_int) :: device, device_count, compute_units, wavefront_width, max_block_threads
    integer(c_int64_t) :: memory_bytes, cache_bytes, scratch_bytes
    type(teff_measured_real) :: f32, f64
    type(c_measured_integer) :: integers(12)
  end type

  abstract interface
    integer(c_int) function action() bind(c)
      import
    end function
    integer(c_int) function stream_action(stream) bind(c)
      import
      type(c_ptr), value :: stream
    end function
  end interface

  procedure(action), bind(c, name='teff_impl_fortran_init') :: c_init_anywhere
  procedure(action), bind(c, name='teff_finalize') :: c_finalize
  procedure(action), bind(c, name='teff_fence') :: c_fence
  procedure(action), bind(c, name='teff_region_pop') :: c_region_pop
  procedure(stream_action), bind(c, name='teff_stream_use') :: c_stream_use
  procedure(stream_action), bind(c, name='teff_stream_device') :: c_stream_device
  procedure(stream_action), bind(c, name='teff_stream_destroy') :: c_stream_destroy
  procedure(stream_action), bind(c, name='teff_stream_fence') :: c_stream_fence

  interface
    integer(c_int) function c_init(device) bind(c, name='teff_init')
      import
      integer(c_int), value :: device
    end function
    integer(c_int) function c_region_push(name) bind(c, name='teff_region_push')
      import
      character(kind=c_char), intent(in) :: name(*)
    end function
    type(c_ptr) function c_backend_name() bind(c, name='teff_backend_name')
      import
    end function
    integer(c_int) function c_device_info(properties) bind(c, name='teff_device_info')
      import
      type(c_properties), intent(out) :: properties
    end function
    integer(c_int) function c_stream_create(stream) bind(c, name='teff_stream_create')
      import
      type(c_ptr), intent(inout) :: stream
    end function
    integer(c_int) function c_stream_create_on(stream, device) bind(c, name='teff_stream_create_on')
      import
      type(c_ptr), intent(inout) :: stream
      integer(c_int), value :: device
    end function
    integer(c_int) function c_stream_wrap(stream, native) bind(c, name='teff_stream_wrap')
      import
      type(c_ptr), intent(inout) :: stream
      type(c_ptr), value :: native
    end function
    type(c_ptr) function c_stream_native(stream) bind(c, name='teff_stream_native')
      import
      type(c_ptr), value :: stream
    end function
  end interface

contains

  ! Devices count from 0. The default is the one that Teff is running on, or would start on.
  subroutine teff_init(device, stat)
    integer(c_int), intent(in), optional :: device
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    if (present(device)) then
      call report(c_init(device), stat)
    else
      call report(c_init_anywhere(), stat)
    end if
  end subroutine

  subroutine teff_finalize(stat)
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_finalize(), stat)
  end subroutine

  subroutine teff_fence(stat)
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_fence(), stat)
  end subroutine

  subroutine teff_region_push(name, stat)
    character(*), intent(in) :: name
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_region_push(trim(name) // c_null_char), stat)
  end subroutine

  subroutine teff_region_pop(stat)
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_region_pop(), stat)
  end subroutine

  function teff_backend_name() result(name)
    character(:), allocatable :: name
    call from_c(c_backend_name(), name)
  end function

  subroutine teff_device_info(properties, stat)
    type(teff_device_properties), intent(inout) :: properties
    integer(c_int), intent(out), optional :: stat
    type(c_properties) :: c
    integer(c_int) :: status
    call begin_call()
    status = c_device_info(c)
    if (status == TEFF_OK) then
      properties = teff_device_properties('', '', c%device, c%device_count, c%compute_units, c%wavefront_width, &
                                          c%max_block_threads, c%memory_bytes, c%cache_bytes, c%scratch_bytes, &
                                          c%f32, c%f64)
      properties%name = before_null(c%name)
      properties%architecture = before_null(c%architecture)
    end if
    call report(status, stat)
  end subroutine

  pure function before_null(letters) result(string)
    character(kind=c_char), intent(in) :: letters(:)
    character(findloc(letters, c_null_char, 1) - 1) :: string
    string = transfer(letters, string)
  end function

  subroutine teff_stream_create(stream, stat)
    type(teff_stream), intent(inout) :: stream
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check_new('teff_stream_create', 'stream', stream%handle)
    if (status == TEFF_OK) status = c_stream_create(stream%handle)
    call report(status, stat)
  end subroutine

  subroutine teff_stream_create_on(stream, device, stat)
    type(teff_stream), intent(inout) :: stream
    integer(c_int), intent(in) :: device
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check_new('teff_stream_create_on', 'stream', stream%handle)
    if (status == TEFF_OK) status = c_stream_create_on(stream%handle, device)
    call report(status, stat)
  end subroutine

  ! Makes the stream this thread's default. One that has not been created goes back to the process's.
  subroutine teff_stream_use(stream, stat)
    type(teff_stream), intent(in) :: stream
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_stream_use(stream%handle), stat)
  end subroutine

  integer(c_int) function teff_stream_device(stream)
    type(teff_stream), intent(in) :: stream
    teff_stream_device = c_stream_device(stream%handle)
  end function

  ! Makes a stream of a cudaStream_t or hipStream_t, which stays its owner's.
  subroutine teff_stream_wrap(stream, native, stat)
    type(teff_stream), intent(inout) :: stream
    type(c_ptr), intent(in) :: native
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check_new('teff_stream_wrap', 'stream', stream%handle)
    if (status == TEFF_OK) status = c_stream_wrap(stream%handle, native)
    call report(status, stat)
  end subroutine

  subroutine teff_stream_destroy(stream, stat)
    type(teff_stream), intent(inout) :: stream
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = c_stream_destroy(stream%handle)
    if (status /= TEFF_ERROR_ARGUMENT) stream = teff_stream()
    call report(status, stat)
  end subroutine

  subroutine teff_stream_fence(stream, stat)
    type(teff_stream), intent(in) :: stream
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_stream_fence(stream%handle), stat)
  end subroutine

  type(c_ptr) function teff_stream_native(stream)
    type(teff_stream), intent(in) :: stream
    teff_stream_native = c_stream_native(stream%handle)
  end function

  type(c_ptr) function stream_handle(stream)
    type(teff_stream), intent(in) :: stream
    stream_handle = stream%handle
  end function
end module
