cmake_minimum_required(VERSION 3.22)
project(tit_for_two_tats LANGUAGES CXX)

find_package(xieta 0.1 REQUIRED)
xieta_generate(policy TRACES log.csv REWARDS rewards.csv DISCOUNT 0.95)

add_executable(play play.cpp)
target_link_libraries(play PRIVATE policy)
