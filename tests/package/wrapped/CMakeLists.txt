cmake_minimum_required(VERSION 3.25)
project(wrapped C)
find_package(Teff REQUIRED)

add_executable(wrapped)
teff_target_kernels(wrapped PRIVATE main.c)
