# A user's project, which enables only C++.
cmake_minimum_required(VERSION 3.25)
project(cxx CXX)
find_package(Teff REQUIRED)

add_executable(cxx main.cpp)
teff_target_kernels(cxx PRIVATE launches.cpp)
target_compile_options(cxx PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Werror>")
