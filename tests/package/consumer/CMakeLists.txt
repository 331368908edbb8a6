# A user's project, which enables only C. The test copies it out of the checkout, with examples/ball/main.c as ball.c.
cmake_minimum_required(VERSION 3.25)
project(consumer C)

if(TEFF_URL)
  include(FetchContent)
  FetchContent_Declare(Teff GIT_REPOSITORY ${TEFF_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Teff)
else()
  find_package(Teff REQUIRED)
endif()

# Before any kernel file has enabled a GPU language here.
add_executable(host_only host_only.c)
target_link_libraries(host_only Teff::teff)
set_target_properties(host_only PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

add_executable(through_library through_library.c)
target_link_libraries(through_library fast)

add_subdirectory(lib)

add_executable(app io.c main.c) # listing a kernel file here too is harmless
teff_target_kernels(app PRIVATE main.c PREINCLUDE first.h)
target_include_directories(app PRIVATE .)
target_link_libraries(app fast)

add_executable(linked)
teff_target_kernels(linked PRIVATE linked.c)
teff_target_managed_heap(linked)

add_executable(ball)
teff_target_kernels(ball PRIVATE ball.c)
install(TARGETS ball)
