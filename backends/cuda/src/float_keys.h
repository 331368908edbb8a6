/* Floating-point keys that CUB sorts in Teff's order. Its own floats have -0 level with +0, and NaNs at both ends by
   payload. The hooks are not documented, so they serve only in the release of CUB that has run them. */
#ifndef TEFF_CUDA_FLOAT_KEYS_H
#define TEFF_CUDA_FLOAT_KEYS_H

#include <cub/device/device_radix_sort.cuh>

template <class Word> struct teff_impl_float_key { Word bits; };

#if CUB_VERSION / 100 == 3000
constexpr bool vendor_sorts_floats = true;

CUB_NAMESPACE_BEGIN

/* The code of algorithms/src/sort_steps.c: one to one, with the NaNs highest. */
template <class Word> struct NumericTraits<teff_impl_float_key<Word>> {
  using UnsignedBits = Word;
  static constexpr Word ALL = ~(Word)0, SIGN = ~(ALL >> 1), FRACTION = ALL >> (sizeof(Word) == 4 ? 9 : 12);
  static constexpr Word LOWEST_KEY = ~FRACTION, MAX_KEY = LOWEST_KEY + 1; /* whose codes are 0 and ALL */

  static __host__ __device__ Word TwiddleIn(Word key) { return (key ^ (key & SIGN ? ALL : SIGN)) - FRACTION; }
  static __host__ __device__ Word TwiddleOut(Word code) {
    code += FRACTION;
    return code ^ (code & SIGN ? SIGN : ALL);
  }
};

/* All NaNs get the same digits, and so keep their order. Those are all ones, which CUB expects of its padding. */
template <class Word> struct BaseDigitExtractor<teff_impl_float_key<Word>> {
  using TraitsT = NumericTraits<teff_impl_float_key<Word>>;
  using UnsignedBits = Word;

  static __host__ __device__ Word ProcessFloatMinusZero(Word code) {
    constexpr Word lowest_nan = TraitsT::ALL - 2 * TraitsT::FRACTION + 1;
    /* Either is right. Each is the form in which its width costs least. */
    if constexpr (sizeof(Word) == 8)
      return code < lowest_nan ? code : TraitsT::ALL;
    else
      return (code < lowest_nan ? code : lowest_nan) + ~lowest_nan;
  }
};

/* With the tiles of an integer, a third of the blocks do not fit the registers. */
namespace detail::radix {
template <class Value, class Offset>
struct policy_hub<teff_impl_float_key<uint32_t>, Value, Offset> : policy_hub<float, Value, Offset> {};
} // namespace detail::radix

CUB_NAMESPACE_END
#else
constexpr bool vendor_sorts_floats = false;
#endif

#endif
