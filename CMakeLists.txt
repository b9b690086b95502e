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
if(NOT CMAKE_CROSSCOMPILING)
  set(MONOCC_SUPPORT_DIR "${PROJECT_BINARY_DIR}/lib/monocc")
endif()
include(cmake/Processor.cmake)
file(MAKE_DIRECTORY "${MONOCC_RUNTIME_DIR}")

add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
# ccache can give back a precompiled header whose sources have newer dates but the same contents.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
include_directories("${PROJECT_SOURCE_DIR}")

include(cmake/Dependencies.cmake)

add_subdirectory(frontend)
add_subdirectory(image)
add_subdirectory(runtime)
add_subdirectory(reflection)
add_subdirectory(monocc)
add_subdirectory(jit)
if(CMAKE_CROSSCOMPILING)
  return() # See cmake/Arm64.cmake.
endif()

add_subdirectory(contract)
add_subdirectory(runtime/managed)
add_subdirectory(aot)
add_subdirectory(driver)
add_subdirectory(profile)
add_subdirectory(sdk)
add_subdirectory(sdk/package)
add_subdirectory(examples)

# The cache must not outlive the compiler that filled it. The command and the library share one identity, and one cache.
set(compiler monocc_frontend monocc_image monocc_codegen monocc_other_architectures monocc_jit)
list(TRANSFORM compiler REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
list(JOIN archives "|" archives)
add_custom_command(
  OUTPUT "${MONOCC_SUPPORT_DIR}/compiler.id"
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${MONOCC_SUPPORT_DIR}/compiler.id" "-DINPUTS=${archives}" -P
          "${PROJECT_SOURCE_DIR}/cmake/HashFiles.cmake"
  DEPENDS ${compiler}
  VERBATIM)
add_custom_target(monocc_identity DEPENDS "${MONOCC_SUPPORT_DIR}/compiler.id")
add_dependencies(monocc monocc_identity)
add_dependencies(libmonocc monocc_identity)

file(GLOB_RECURSE layered CONFIGURE_DEPENDS contract/* frontend/* image/* runtime/* reflection/* monocc/* aot/* jit/* driver/*)
add_custom_command(
  OUTPUT layers.checked
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake"
  COMMAND "${CMAKE_COMMAND}" -E touch layers.checked
  DEPENDS cmake/CheckLayers.cmake ${layered}
  VERBATIM)
add_custom_target(monocc_layers DEPENDS layers.checked)
add_dependencies(monocc_identity monocc_layers)

include(cmake/Arm64.cmake)
include(cmake/Install.cmake)

enable_testing()
add_subdirectory(tests)
