cmake_minimum_required(VERSION 3.25)
project(component C)
find_package(Teff REQUIRED COMPONENTS ${COMPONENT})

add_executable(with_mpi with_mpi.c)
target_link_libraries(with_mpi Teff::mpi)
