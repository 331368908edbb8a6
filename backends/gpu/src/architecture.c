/* Whether code was built for a device, by AMD's names. ROCm's own answer is one of several errors, or a crash. */
#include "runtime.h"

/* The processors that each generic target serves begin in one of these ways. */
static const struct {
  const char *name, *starts;
} families[] = {{"gfx9-generic", "gfx900,gfx902,gfx904,gfx906,gfx909,gfx90c"},
                {"gfx9-4-generic", "gfx94,gfx95"},
                {"gfx10-1-generic", "gfx101"},
                {"gfx10-3-generic", "gfx103"},
                {"gfx11-generic", "gfx11"},
                {"gfx12-generic", "gfx120"}};

/* A part of a name such as gfx90a:sramecc+:xnack-, in a list with commas. */
static size_t part_length(const char *part) { return strcspn(part, ":,"); }

static bool same_part(const char *one, const char *other) {
  return part_length(one) == part_length(other) && strncmp(one, other, part_length(one)) == 0;
}

static const char *next_name(const char *list) {
  const char *const comma = strchr(list, ',');
  return comma ? comma + 1 : NULL;
}

/* A name that says no processor, such as "native", is left to the runtime. */
static bool serves_processor(const char *built, const char *device) {
  for (size_t n = 0; n < sizeof families / sizeof *families; n++) {
    if (!same_part(built, families[n].name)) continue;
    for (const char *start = families[n].starts; start; start = next_name(start))
      if (strncmp(start, device, part_length(start)) == 0) return true;
    return false;
  }
  return strncmp(built, "gfx", 3) != 0 || memchr(built, '-', part_length(built)) || same_part(built, device);
}

static bool has_feature(const char *device, const char *feature) {
  for (const char *part = strchr(device, ':'); part; part = strchr(part + 1, ':'))
    if (same_part(part + 1, feature)) return true;
  return false;
}

/* Code that leaves a feature unsaid runs with it on or off. */
static bool serves(const char *built, const char *device) {
  for (const char *end = built + part_length(built); *end == ':'; end += 1 + part_length(end + 1))
    if (!has_feature(device, end + 1)) return false;
  return serves_processor(built, device);
}

bool teff_impl_gpu_lacks_code(const char *built, const teff_impl_vendor_properties *properties, const char *whose,
                              char *why, size_t why_bytes) {
  char device[64];
  teff_impl_vendor_architecture(properties, device, sizeof device);
  for (const char *name = built; name; name = next_name(name))
    if (serves(name, device)) return false;
  snprintf(why, why_bytes, "the GPU is a %s, and %s was built for %s; add %.*s to " TEFF_IMPL_ARCHITECTURES_OPTION,
           device, whose, built, (int)part_length(device), device);
  return true;
}
