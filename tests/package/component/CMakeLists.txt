cmake_minimum_required(VERSION 3.25)
project(misspelt C)
find_package(Teff REQUIRED COMPONENTS mip)
