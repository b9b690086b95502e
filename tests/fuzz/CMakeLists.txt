# A project of its own, because the sanitizers must also cover the front end. scripts/fuzz builds and runs it.
cmake_minimum_required(VERSION 3.25)
project(monocc_fuzzers LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)

add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=address,undefined,fuzzer)
include_directories(../..)
add_subdirectory(../../frontend frontend)

add_library(fuzz_support STATIC harness.cpp)
target_link_libraries(fuzz_support PUBLIC monocc_frontend)
target_precompile_headers(fuzz_support REUSE_FROM monocc_frontend)

foreach(name metadata signature pdb importer)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE fuzz_support)
  target_precompile_headers(${name} REUSE_FROM monocc_frontend)
endforeach()
