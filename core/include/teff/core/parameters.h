/* The type of the variable that holds a launch's argument. Arguments count from the last, which is 1. */
#ifndef TEFF_CORE_PARAMETERS_H
#define TEFF_CORE_PARAMETERS_H

#ifdef __cplusplus
#include <tuple>

/* C++ takes the parameter's type, since a copy of NULL with the type that it was written in is no longer a pointer. */
template <int FromLast, class... P>
auto teff_impl_parameter(void (*)(P...)) -> std::tuple_element_t<sizeof...(P) - FromLast, std::tuple<P...>>;
template <class... P> constexpr bool teff_impl_takes_bytes(void (*)(P...)) {
  return (true && ... && TEFF_IMPL_IS_BYTES(P));
}

#define TEFF_IMPL_READ_PARAMETERS(kernel)                        \
  typedef decltype(&kernel) teff_impl_K __attribute__((unused)); \
  TEFF_IMPL_PARAMETERS_ARE_BYTES(teff_impl_takes_bytes(teff_impl_K()));
#define TEFF_IMPL_HOLD(n, name, a) const decltype(teff_impl_parameter<n>(teff_impl_K())) name = (a)
#else
/* The comma operator lets bit-fields through. */
#define TEFF_IMPL_READ_PARAMETERS(kernel)
#define TEFF_IMPL_HOLD(n, name, a) __auto_type const name = ((void)0, (a))
#endif

#endif
