# A program with all of Sprue, and one physics more. It needs an installed Sprue:
#
#     cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH=PREFIX
#     cmake --build build
#     build/sprue-cure run deck.yaml

cmake_minimum_required(VERSION 3.25)
project(SprueCure LANGUAGES CXX)

find_package(Sprue 0.1 REQUIRED)

add_executable(sprue-cure cure.cpp main.cpp)
sprue_program(sprue-cure)
