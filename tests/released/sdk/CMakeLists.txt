cmake_minimum_required(VERSION 3.25)
project(released C CXX)

# A project may ask for any release.
find_package(Puzzled 0.1 REQUIRED)
find_package(Puzzled 0.2 REQUIRED)
puzzled_add_plugin(water-jugs water_jugs.cc)
puzzled_add_plugin(every-name every_name.cc)
puzzled_add_plugin(scramble scramble.cc abi_names.c)
puzzled_add_plugin(toll-road toll_road.cc)
puzzled_add_plugin(ring ring.cc)
puzzled_add_plugin(heaps heaps.cc)
