! What the Fortran tests share. A failed check is printed and counted, and a missing GPU is a skip.
module checks
  use teff
  implicit none
  private
  public :: begin_checks, end_checks, check, check_error

  integer :: failures = 0, done = 0, handled_status = TEFF_OK
  character(:), allocatable :: handled_message

contains

  subroutine begin_checks()
    integer :: stat
    call teff_init(stat=stat)
    if (stat == TEFF_ERROR_DEVICE) stop 77
    call teff_set_error_handler(remember)
  end subroutine

  subroutine end_checks()
    call teff_finalize()
    print '(a, ": ", i0, " checks, ", i0, " failures")', teff_backend_name(), done, failures
    if (failures > 0) error stop 1
  end subroutine

  subroutine remember(status, message)
    integer, intent(in) :: status
    character(*), intent(in) :: message
    handled_status = status
    handled_message = message
  end subroutine

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    done = done + 1
    if (holds) return
    failures = failures + 1
    print '(2a)', 'failed: ', what
  end subroutine

  ! The call must have given `expected`, and both the handler and teff_last_error must have a message with `text`.
  subroutine check_error(stat, expected, text)
    integer, intent(in) :: stat, expected
    character(*), intent(in) :: text
    character(:), allocatable :: message
    message = teff_last_error()
    call check(stat == expected .and. handled_status == expected .and. index(message, text) > 0, &
               'expected "' // text // '", and the last error is "' // message // '"')
    if (handled_status /= TEFF_OK) call check(handled_message == message, 'the handler has the message')
    handled_status = TEFF_OK
  end subroutine
end module
