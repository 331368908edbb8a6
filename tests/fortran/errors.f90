! Errors under the default handler. Calls with stat return in silence, and then the argument names an ending.
module announcing
  implicit none
contains
  subroutine announce(status, message)
    integer, intent(in) :: status
    character(*), intent(in) :: message
    if (len(message) > 0) print '(a, i0)', 'handled ', status
  end subroutine
end module

program errors
  use, intrinsic :: iso_c_binding, only: c_bool
  use announcing
  use teff
  implicit none

  interface
    subroutine leave_failure() bind(c)
    end subroutine
    subroutine fail_in_c() bind(c)
    end subroutine
    subroutine set_recording(recording) bind(c)
      use, intrinsic :: iso_c_binding, only: c_bool
      logical(c_bool), value :: recording
    end subroutine
  end interface

  type(teff_device_properties) :: device
  type(teff_generator) :: generator
  type(teff_discrete) :: table
  type(teff_array_f64) :: array
  type(teff_stream) :: stream, process
  character(10) :: ending
  integer :: stats(8), stat

  ! With more than one device, the last is not the one that a first use would choose.
  call teff_init()
  call teff_device_info(device)
  call teff_finalize()
  call teff_init(device%device_count - 1)
  call teff_init()

  call teff_init(-1, stats(1))
  call teff_region_pop(stats(2))
  call teff_allocate(array, -1, stat=stats(3))
  call teff_copy(array, [1d0], stats(4))
  call teff_generator_create(generator, 99, stats(5))
  call teff_generator_set_offset(generator, -1, stats(6))
  call teff_generate_normal(generator, array, stat=stats(7))
  call teff_discrete_create(table, [-1d0], stat=stats(8))
  if (any(stats /= TEFF_ERROR_ARGUMENT)) error stop 2

  ! While C records the thread's default stream, nothing can be freed, and nothing is forgotten.
  call teff_stream_create_on(stream, device%device_count, stat)
  if (stat /= TEFF_ERROR_ARGUMENT) error stop 5
  call teff_stream_create_on(stream, 0)
  call teff_stream_use(stream)
  if (teff_stream_device(process) /= 0) error stop 6
  call teff_allocate(array, 4)
  call teff_generator_create(generator, TEFF_PHILOX4X32_10)
  call set_recording(.true._c_bool)
  call teff_free(array, stats(1))
  call teff_generator_destroy(generator, stats(2))
  call teff_stream_destroy(stream, stats(3))
  call set_recording(.false._c_bool)
  if (any(stats(:3) /= TEFF_ERROR_ARGUMENT) .or. teff_size(array) /= 4) error stop 7
  call teff_generate_normal(generator, array)
  call teff_free(array)
  call teff_generator_destroy(generator)
  call teff_stream_use(process)
  call teff_stream_destroy(stream)

  ! A kernel's failure is given by the first call that waits, or is still pending after it.
  call teff_allocate(array, 4)
  call leave_failure()
  call teff_free(array, stat)
  if (stat /= TEFF_ERROR_KERNEL .or. teff_allocated(array)) error stop 3
  call leave_failure()
  call teff_device_info(device, stat)
  if (stat == TEFF_OK) call teff_fence(stat)
  if (stat /= TEFF_ERROR_KERNEL) error stop 4
  print '(a)', 'went on'

  call get_command_argument(1, ending)
  if (ending == 'handler') call teff_set_error_handler(announce)
  if (ending == 'stop' .or. ending == 'handler') call teff_init(-1)
  if (ending == 'c') call fail_in_c()
  if (ending == 'pending') call leave_failure()
end program
