! Discrete distributions, which teff_generate_discrete draws from.
module teff_impl_discrete
  use, intrinsic :: iso_c_binding
  use teff_impl_constants, only: TEFF_OK
  use teff_impl_errors
  implicit none
  private
  public :: teff_discrete_create, teff_discrete_create_poisson, teff_discrete_destroy
  public :: discrete_handle

  ! C's teff_discrete.
  type, public, bind(c) :: discrete_table
    integer(c_int64_t) :: first = 0, count = 0
    integer(c_int) :: serial = 0
    type(c_ptr) :: table = c_null_ptr
  end type

  type, public :: teff_discrete
    private
    type(discrete_table) :: c
  end type

  interface teff_discrete_create
    module procedure create_f32, create_f64
  end interface
  interface teff_discrete_create_poisson
    module procedure poisson_f32, poisson_f64
  end interface

  interface
    integer(c_int) function c_create(table, weights, count) bind(c, name='teff_discrete_create')
      import
      type(discrete_table), intent(inout) :: table
      real(c_double), intent(in) :: weights(*)
      integer(c_int64_t), value :: count
    end function
    integer(c_int) function c_poisson(table, mean) bind(c, name='teff_discrete_create_poisson')
      import
      type(discrete_table), intent(inout) :: table
      real(c_double), value :: mean
    end function
    integer(c_int) function c_destroy(table) bind(c, name='teff_discrete_destroy')
      import
      type(discrete_table), intent(inout) :: table
    end function
  end interface

contains

  ! The weights are those of the values first, first + 1, and so on. As in C, `first` is 0 unless it is given.
  subroutine create_f64(discrete, weights, first, stat)
    type(teff_discrete), intent(inout) :: discrete
    real(c_double), intent(in) :: weights(:)
    integer(c_int32_t), intent(in), optional :: first
    integer(c_int), intent(out), optional :: stat
    integer(c_int64_t) :: least
    integer(c_int) :: status
    call begin_call()
    least = 0
    if (present(first)) least = first
    status = check_new('teff_discrete_create', discrete)
    if (status == TEFF_OK .and. least < 0) &
      status = refusal('teff_discrete_create: the first value ' // trim(decimal(least)) // ' is negative')
    if (status == TEFF_OK) status = c_create(discrete%c, weights, size(weights, kind=c_int64_t))
    if (status == TEFF_OK) discrete%c%first = least
    call report(status, stat)
  end subroutine

  subroutine create_f32(discrete, weights, first, stat)
    type(teff_discrete), intent(inout) :: discrete
    real(c_float), intent(in) :: weights(:)
    integer(c_int32_t), intent(in), optional :: first
    integer(c_int), intent(out), optional :: stat
    call create_f64(discrete, real(weights, c_double), first, stat)
  end subroutine

  subroutine poisson_f64(discrete, mean, stat)
    type(teff_discrete), intent(inout) :: discrete
    real(c_double), intent(in) :: mean
    integer(c_int), intent(out), optional :: stat
    integer(c_int) :: status
    call begin_call()
    status = check_new('teff_discrete_create_poisson', discrete)
    if (status == TEFF_OK) status = c_poisson(discrete%c, mean)
    call report(status, stat)
  end subroutine

  subroutine poisson_f32(discrete, mean, stat)
    type(teff_discrete), intent(inout) :: discrete
    real(c_float), intent(in) :: mean
    integer(c_int), intent(out), optional :: stat
    call poisson_f64(discrete, real(mean, c_double), stat)
  end subroutine

  subroutine teff_discrete_destroy(discrete, stat)
    type(teff_discrete), intent(inout) :: discrete
    integer(c_int), intent(out), optional :: stat
    call begin_call()
    call report(c_destroy(discrete%c), stat)
  end subroutine

  integer(c_int) function check_new(caller, discrete) result(status)
    character(*), intent(in) :: caller
    type(teff_discrete), intent(in) :: discrete
    status = TEFF_OK
    if (c_associated(discrete%c%table)) status = refusal(caller // ': the distribution exists already')
  end function

  type(discrete_table) function discrete_handle(discrete)
    type(teff_discrete), intent(in) :: discrete
    discrete_handle = discrete%c
  end function
end module
