! Errors as Fortran has them: an optional stat argument, and messages that are strings.
module teff_impl_errors
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: output_unit
  use teff_impl_constants, only: TEFF_OK
  implicit none
  private
  public :: teff_error_handler, teff_last_error, teff_set_error_handler
  public :: begin_call, check_new, decimal, from_c, refusal, report

  abstract interface
    subroutine teff_error_handler(status, message)
      import :: c_int
      integer(c_int), intent(in) :: status
      character(*), intent(in) :: message
    end subroutine
  end interface

  procedure(teff_error_handler), pointer :: current_handler => null()

  interface
    type(c_ptr) function c_last_error() bind(c, name='teff_last_error')
      import
    end function
    subroutine c_set_error_handler(handler, context) bind(c, name='teff_set_error_handler')
      import
      type(c_funptr), value :: handler
      type(c_ptr), value :: context
    end subroutine
    integer(c_int) function c_refuse(message) bind(c, name='teff_impl_fortran_refuse')
      import
      character(kind=c_char), intent(in) :: message(*)
    end function
    logical(c_bool) function c_status_is_checked(checked) bind(c, name='teff_impl_status_is_checked')
      import
      logical(c_bool), value :: checked
    end function
    subroutine c_exit_on_error(status, message, context) bind(c, name='teff_exit_on_error')
      import
      integer(c_int), value :: status
      type(c_ptr), value :: message, context
    end subroutine
    integer(c_size_t) function strlen(text) bind(c)
      import
      type(c_ptr), value :: text
    end function
  end interface

contains

  ! The message of this thread's latest error, or '' if it has had none.
  function teff_last_error() result(message)
    character(:), allocatable :: message
    call from_c(c_last_error(), message)
  end function

  ! Replaces the handler for all threads, and for C too. With no argument, restores the default.
  subroutine teff_set_error_handler(handler)
    procedure(teff_error_handler), optional :: handler
    if (present(handler)) then
      current_handler => handler
      call c_set_error_handler(c_funloc(forward), c_null_ptr)
    else
      call c_set_error_handler(c_null_funptr, c_null_ptr)
    end if
  end subroutine

  subroutine forward(status, text, context) bind(c, name='teff_impl_fortran_forward')
    integer(c_int), value :: status
    type(c_ptr), value :: text, context
    character(:), allocatable :: message
    if (c_associated(context)) continue ! there is none
    call from_c(text, message)
    call current_handler(status, message)
  end subroutine

  ! Every call that has a stat argument starts here, so that the default handler leaves its errors to `report`.
  subroutine begin_call()
    logical(c_bool) :: previous
    previous = c_status_is_checked(.true._c_bool)
  end subroutine

  ! And it ends here. As with Fortran's own statements, an error stops a program that gave no stat.
  subroutine report(status, stat)
    integer(c_int), intent(in) :: status
    integer(c_int), intent(out), optional :: stat
    logical(c_bool) :: previous
    integer :: ignored
    previous = c_status_is_checked(.false._c_bool)
    if (present(stat)) then
      stat = status
    else if (status /= TEFF_OK) then
      flush (output_unit, iostat=ignored) ! MPI_Abort would lose it
      call c_exit_on_error(status, c_last_error(), c_null_ptr) ! unlike error stop, it ends all ranks
    end if
  end subroutine

  ! Records an error of the module's own as the library does, and gives TEFF_ERROR_ARGUMENT.
  integer(c_int) function refusal(message)
    character(*), intent(in) :: message
    refusal = c_refuse(message // c_null_char)
  end function

  ! A handle that was overwritten could never be destroyed.
  integer(c_int) function check_new(caller, noun, handle) result(status)
    character(*), intent(in) :: caller, noun
    type(c_ptr), intent(in) :: handle
    status = TEFF_OK
    if (c_associated(handle)) status = refusal(caller // ': the ' // noun // ' exists already')
  end function

  ! A subroutine, because gfortran keeps the length of a function's allocatable string where all threads share it.
  subroutine from_c(text, string)
    type(c_ptr), intent(in) :: text
    character(:), allocatable, intent(out) :: string
    character(kind=c_char), pointer :: letters(:)
    integer :: i
    if (.not. c_associated(text)) then
      string = ''
      return
    end if
    call c_f_pointer(text, letters, [strlen(text)])
    allocate (character(size(letters)) :: string)
    do i = 1, size(letters)
      string(i:i) = letters(i)
    end do
  end subroutine

  ! Padded with blanks.
  character(20) function decimal(number)
    integer(c_int64_t), intent(in) :: number
    write (decimal, '(i0)') number
  end function
end module
