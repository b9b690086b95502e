cmake_minimum_required(VERSION 3.25)
project(monocc VERSION 0.1.0 LANGUAGES C CXX ASM)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# What monocc reads at run time. The command finds it relative to itself.
set(MONOCC_SUPPORT_DIR "${PROJECT_BINARY_DIR}/lib/monocc")
file(MAKE_DIRECTORY "${MONOCC_SUPPORT_DIR}")

add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
include_directories("${PROJECT_SOURCE_DIR}")

include(cmake/Dependencies.cmake)

add_subdirectory(frontend)
add_subdirectory(runtime)
add_subdirectory(monocc)
add_subdirectory(aot)
add_subdirectory(driver)

enable_testing()
add_subdirectory(tests)
