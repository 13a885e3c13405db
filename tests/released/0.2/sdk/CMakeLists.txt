cmake_minimum_required(VERSION 3.25)
project(released C CXX)

find_package(Puzzled 0.2 REQUIRED)
puzzled_add_plugin(toll-road toll_road.cc)
puzzled_add_plugin(ring ring.cc abi_names.c)
