add_library(example_support STATIC mean.c options.c progress.c)
target_include_directories(example_support PUBLIC .)
target_link_libraries(example_support PUBLIC Teff::teff)
teff_strict(example_support)
