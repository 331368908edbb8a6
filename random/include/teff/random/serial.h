/* Pools and tables are passed by value, so copies outlive their destruction. Each carries the low bits of its
   allocation's serial, which tell its own memory from whatever has that address later. */
#ifndef TEFF_RANDOM_SERIAL_H
#define TEFF_RANDOM_SERIAL_H

#include <teff/base/config.h>
#include <teff/core/error.h>

TEFF_IMPL_BEGIN_C

/* `memory` is a live allocation. */
uint32_t teff_impl_serial_of(const void *memory);

/* False for NULL. */
bool teff_impl_is_stale(const void *memory, uint32_t serial);

/* `what` names the handle in the message. */
teff_status teff_impl_refuse_stale(const char *call, const char *what, const void *memory, uint32_t serial);

/* Frees a handle's memory, and zeroes its `bytes`, unless it is refused. */
teff_status teff_impl_destroy_handle(const char *call, const char *what, const void *memory, uint32_t serial,
                                     void *handle, size_t bytes);

TEFF_IMPL_END_C

/* A kernel can ask only where it runs on the host, and has the time only in the checked build. */
#if defined(TEFF_CHECKED) && !defined(TEFF_IMPL_DEVICE_PASS)
#define TEFF_IMPL_SEEN_STALE(memory, serial) teff_impl_is_stale(memory, serial)
#else
#define TEFF_IMPL_SEEN_STALE(memory, serial) false
#endif

#endif
