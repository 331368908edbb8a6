// A host-only file, linked first. Unoptimised, it offers the linker its own copies of the overloads that it calls.
#include <cmath>

struct logger {
  int log(int level) const;
};

int logger::log(int level) const { return static_cast<int>(std::exp(static_cast<float>(level)) * std::exp(level)); }
