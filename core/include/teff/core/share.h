/* Dividing a range among processes, devices or streams. */
#ifndef TEFF_CORE_SHARE_H
#define TEFF_CORE_SHARE_H

#include <teff/core/failure.h>
#include <teff/core/range.h>

/* Share number `share` of `shares`, which follow each other and cover the range; the first few may be one index longer.
   It keeps the range's options. Bad arguments are reported as a kernel's are, and give an empty range. */
TEFF_FUNCTION teff_range1 teff_range_share(teff_range1 range, teff_index share, teff_index shares) {
  const uint64_t length = (uint64_t)range.end - (uint64_t)range.begin, n = (uint64_t)share;
  if (range.end < range.begin || share < 0 || share >= shares) {
    if (range.end < range.begin)
      teff_impl_fail("teff_range_share", "the range ends before it begins, at", teff_impl_signed(range.end));
    else
      teff_impl_fail("teff_range_share", "there is no share", teff_impl_signed(share));
    range.end = range.begin;
    return range;
  }
  const uint64_t least = length / (uint64_t)shares, longer = length % (uint64_t)shares;
  const uint64_t begin = (uint64_t)range.begin + n * least + (n < longer ? n : longer);
  range.begin = (teff_index)begin;
  range.end = (teff_index)(begin + least + (n < longer));
  return range;
}

#endif
