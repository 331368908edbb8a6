/* Lets a call that fills unsigned words take an array of any integer type of their width. Other pointers pass as they
   are, and so are judged by the prototype. */
#ifndef TEFF_RANDOM_INTEGER_ARRAYS_H
#define TEFF_RANDOM_INTEGER_ARRAYS_H

#include <teff/base/compiler.h>

#ifdef __cplusplus
extern "C++" {
TEFF_IMPL_INLINE uint32_t *teff_impl_as_u32s(uint32_t *out) { return out; }
TEFF_IMPL_INLINE uint64_t *teff_impl_as_u64s(uint64_t *out) { return out; }

/* The others are templates, or NULL would suit them all. */
template <class T> struct teff_impl_words_in {};
template <> struct teff_impl_words_in<int> { typedef uint32_t *u32s; };
template <> struct teff_impl_words_in<long> { typedef uint64_t *u64s; };
template <> struct teff_impl_words_in<unsigned long> : teff_impl_words_in<long> {};
template <> struct teff_impl_words_in<long long> : teff_impl_words_in<long> {};
template <> struct teff_impl_words_in<unsigned long long> : teff_impl_words_in<long> {};

template <class T> TEFF_IMPL_INLINE typename teff_impl_words_in<T>::u32s teff_impl_as_u32s(T *out) {
  return reinterpret_cast<uint32_t *>(out);
}

template <class T> TEFF_IMPL_INLINE typename teff_impl_words_in<T>::u64s teff_impl_as_u64s(T *out) {
  return reinterpret_cast<uint64_t *>(out);
}

template <class T, class = typename teff_impl_words_in<T>::u32s> char teff_impl_if_ints(T *out);
long teff_impl_if_ints(const void *out);
}

#define TEFF_IMPL_AS_U32S(out) teff_impl_as_u32s(out)
#define TEFF_IMPL_AS_U64S(out) teff_impl_as_u64s(out)
#define TEFF_IMPL_ARE_INTS(out) (sizeof(teff_impl_if_ints(out)) == 1)
#else
#define TEFF_IMPL_AS_U32S(out) _Generic((out), int * : (uint32_t *)(void *)(out), default : (out))
#define TEFF_IMPL_AS_U64S(out) \
  _Generic((out), long * : TEFF_IMPL_U64S(out), unsigned long * : TEFF_IMPL_U64S(out), \
           long long * : TEFF_IMPL_U64S(out), unsigned long long * : TEFF_IMPL_U64S(out), default : (out))
#define TEFF_IMPL_U64S(out) ((uint64_t *)(void *)(out))
#define TEFF_IMPL_ARE_INTS(out) _Generic((out), int * : true, default : false)
#endif

#endif
