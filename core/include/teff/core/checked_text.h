/* Putting the checked build's messages together in kernels, which have no snprintf on a GPU. */
#ifndef TEFF_CORE_CHECKED_TEXT_H
#define TEFF_CORE_CHECKED_TEXT_H

#include <teff/core/failure.h>

/* A function that only a fault reaches. */
#define TEFF_IMPL_COLD static __attribute__((noinline, unused)) TEFF_IMPL_HOST_DEVICE

/* What does not fit is cut. */
typedef struct {
  size_t length;
  char chars[TEFF_IMPL_FAIL_TEXT_BYTES];
} teff_impl_text;

TEFF_FUNCTION teff_impl_text teff_impl_no_text(void) {
  const teff_impl_text text = {0, {0}};
  return text;
}

TEFF_IMPL_COLD void teff_impl_add_words(teff_impl_text *text, const char *words) {
  while (*words && text->length + 1 < sizeof text->chars) text->chars[text->length++] = *words++;
}

TEFF_IMPL_COLD void teff_impl_add_number(teff_impl_text *text, int64_t number) {
  char digits[24], *first = digits + sizeof digits;
  uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
  *--first = 0;
  do *--first = (char)('0' + rest % 10);
  while (rest /= 10);
  if (number < 0) *--first = '-';
  teff_impl_add_words(text, first);
}

#endif
