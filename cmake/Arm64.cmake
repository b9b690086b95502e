# The runtime for Arm64 is a second build of this project, made on request, into the first one's support folder.
#
#   arm64-runtime   enough for libraries and closed executables that read no metadata
#   arm64           also reflection, and the JIT of open executables
#
# It uses this machine's headers of Boost, fmt and LLVM. scripts/install-arm64-tools provides the rest.
set(MONOCC_ARM64_PACKAGES "${PROJECT_BINARY_DIR}/tools/arm64" CACHE PATH "Where LLVM, zlib and zstd for Arm64 are unpacked")
set(folder "${PROJECT_BINARY_DIR}/arm64-build")

add_custom_command(
  OUTPUT "${folder}/build.ninja"
  COMMAND "${CMAKE_COMMAND}" -S "${PROJECT_SOURCE_DIR}" -B "${folder}" -G Ninja --log-level=WARNING
          -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
          "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" -DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu
          "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" -DCMAKE_CXX_COMPILER_TARGET=aarch64-linux-gnu
          "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" "-DCMAKE_AR=${LLVM_TOOLS_BINARY_DIR}/llvm-ar"
          "-DCMAKE_RANLIB=${LLVM_TOOLS_BINARY_DIR}/llvm-ranlib" "-DBoost_DIR=${Boost_DIR}" "-Dfmt_DIR=${fmt_DIR}"
          "-DLLVM_DIR=${LLVM_DIR}" "-DMONOCC_DOTNET=${MONOCC_DOTNET}" "-DMONOCC_SUPPORT_DIR=${MONOCC_SUPPORT_DIR}"
          "-DMONOCC_TARGET_PACKAGES=${MONOCC_ARM64_PACKAGES}"
  VERBATIM)

# Each object is marked with the compiler that it was built beside, since a later one may expect another runtime.
function(monocc_add_arm64_target name parts)
  foreach(object IN LISTS ARGN)
    list(APPEND marks COMMAND "${CMAKE_COMMAND}" -E copy "${MONOCC_SUPPORT_DIR}/compiler.id"
         "${MONOCC_SUPPORT_DIR}/linux-arm64/${object}.id")
  endforeach()
  add_custom_target(${name} COMMAND "${CMAKE_COMMAND}" --build "${folder}" --target ${parts} ${marks} VERBATIM USES_TERMINAL)
  add_dependencies(${name} monocc_identity arm64-configured)
endfunction()

add_custom_target(arm64-configured DEPENDS "${folder}/build.ninja")
monocc_add_arm64_target(arm64-runtime monocc_runtime_objects runtime.o library.o)
monocc_add_arm64_target(arm64 "monocc_reflection_files;monocc_open_files" reflection.o open.o)
add_dependencies(arm64 arm64-runtime)
