cmake_minimum_required(VERSION 3.25)
project(released C CXX)

find_package(Puzzled 0.1 REQUIRED)
puzzled_add_plugin(water-jugs water_jugs.cc)
puzzled_add_plugin(every-name every_name.cc)
puzzled_add_plugin(scramble scramble.cc abi_names.c)
