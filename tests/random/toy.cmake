if(NOT TEFF_BACKEND STREQUAL openmp OR TEFF_SANITIZE)
  return()
endif()

# A copy of the list gains a row and an #include. The sources that read the list are compiled against it, and are
# linked with the rest of the library's objects.
set(random ${PROJECT_SOURCE_DIR}/random)
set(listed ${random}/include/teff/random/engine_list.h)
set(longer ${CMAKE_CURRENT_BINARY_DIR}/toy/teff/random/engine_list.h)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/toy/teff/random)
add_custom_command(OUTPUT ${longer} DEPENDS ${listed} VERBATIM
                   COMMAND sed -e "s/LIST(X)/& X(teff_toy, TEFF_TOY, 99, toy, toy, 32, 0, 1, SEEDS, PLAIN, ONE)/"
                               -e "s/_READ_ALGORITHMS/&\\n#include <toy.h>/" ${listed} > ${longer})

teff_add_test(toy_engine KERNELS ${random}/src/pool_start.c
              HOST random/toy/toy.c ${random}/src/checkpoint.c ${random}/src/engine.c ${random}/src/pool_save.c
              ${random}/src/pool_storage.c)
set(replaced "/random/src/(checkpoint|engine|pool_save|pool_start|pool_storage)[.]c")
target_sources(test_toy_engine PRIVATE ${longer} "$<FILTER:$<TARGET_OBJECTS:teff>,EXCLUDE,${replaced}>")
target_include_directories(test_toy_engine BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/toy random/toy)
target_compile_options(test_toy_engine PRIVATE -O1)
