/* Errors, memory, launches, reducers and atomics. */
#ifndef TEFF_CORE_H
#define TEFF_CORE_H

#include <teff/base/config.h>
#include <teff/core/array_launch.h>
#include <teff/core/atomic.h>
#include <teff/core/checked.h>
#include <teff/core/complex_reducers.h>
#include <teff/core/device.h>
#include <teff/core/error.h>
#include <teff/core/exact.h>
#include <teff/core/failure.h>
#include <teff/core/graph.h>
#include <teff/core/host_access.h>
#include <teff/core/launch.h>
#include <teff/core/lifetime.h>
#include <teff/core/memory.h>
#include <teff/core/prefetch.h>
#include <teff/core/range.h>
#include <teff/core/reducers.h>
#include <teff/core/results.h>
#include <teff/core/share.h>
#include <teff/core/stream.h>
#include <teff/core/subview.h>
#include <teff/core/tally.h>
#include <teff/core/team.h>
#include <teff/core/team_vector.h>
#include <teff/core/tools.h>
#include <teff/core/typed_reducers.h>
#include <teff/core/view.h>
#include <teff/core/view_reduce.h>

#endif
