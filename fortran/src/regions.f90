! Named regions for profilers.
module teff_impl_regions
  use, intrinsic :: iso_c_binding
  use teff_impl_errors
  implicit none
  private
  public :: teff_region_push, teff_region_pop

  interface
    integer(c_int) function c_region_push(name) bind(c, name='teff_region_push')
      import
      character(kind=c_char), intent(in) :: name(*)
    end function
    integer(c_int) function c_region_pop() bind(c, name='teff_region_pop')
      import
    end function
  end interface

contains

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
end module
