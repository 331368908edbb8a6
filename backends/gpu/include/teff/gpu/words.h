/* Moving a reducer's value, of any size, as 32-bit words. */
#ifndef TEFF_GPU_WORDS_H
#define TEFF_GPU_WORDS_H

#include <teff/backend/vendor.h>

#include <string.h>

template <class T> struct teff_impl_words {
  static constexpr int count = (sizeof(T) + 3) / 4;
  /* Small values must unroll to stay in registers. Unrolling large ones only slows the compiler. */
  static constexpr int unroll = count <= 32 ? count : 4;
  uint32_t word[count];

  static __device__ teff_impl_words of(const T &value) {
    teff_impl_words words;
    words.word[count - 1] = 0;
    memcpy(words.word, &value, sizeof value);
    return words;
  }

  __device__ T value() const {
    T result;
    memcpy(&result, word, sizeof result);
    return result;
  }
};

template <class T> TEFF_KERNEL T teff_impl_shuffle_down(const T &value, unsigned distance) {
  using Words = teff_impl_words<T>;
  Words words = Words::of(value);
#pragma unroll Words::unroll
  for (int w = 0; w < Words::count; w++) words.word[w] = teff_impl_vendor_shuffle_down(words.word[w], distance);
  return words.value();
}

/* The value of the thread at `source`, modulo `width`, in the caller's aligned part of that width. */
template <class T> TEFF_KERNEL T teff_impl_part_shuffle(const T &value, int source, int width) {
  using Words = teff_impl_words<T>;
  Words words = Words::of(value);
#pragma unroll Words::unroll
  for (int w = 0; w < Words::count; w++)
    words.word[w] = teff_impl_vendor_part_shuffle(words.word[w], source & (width - 1), width);
  return words.value();
}

/* These pass the caches that are private to a multiprocessor. */
template <class T> TEFF_KERNEL void teff_impl_store_words(volatile uint32_t *to, const T &value) {
  using Words = teff_impl_words<T>;
  const Words words = Words::of(value);
#pragma unroll Words::unroll
  for (int w = 0; w < Words::count; w++) TEFF_IMPL_POST(to[w], words.word[w]);
}

template <class T> TEFF_KERNEL T teff_impl_load_words(const volatile uint32_t *from) {
  using Words = teff_impl_words<T>;
  Words words;
#pragma unroll Words::unroll
  for (int w = 0; w < Words::count; w++) words.word[w] = TEFF_IMPL_PEEK(from[w]);
  return words.value();
}

#endif
