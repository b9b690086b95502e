# What programs are linked with in place of this machine's C library, so that they run on glibc 2.27 and later.
add_library(monocc_compat STATIC start.cpp newer_functions.cpp)
target_compile_options(monocc_compat PRIVATE -ffunction-sections -fdata-sections -fno-exceptions)
set_target_properties(monocc_compat PROPERTIES OUTPUT_NAME compat ARCHIVE_OUTPUT_DIRECTORY "${MONOCC_RUNTIME_DIR}")

monocc_find_toolchain_files(files crt1.o crtbegin.o crtend.o libc_nonshared.a)
file(COPY ${files} DESTINATION "${MONOCC_RUNTIME_DIR}" FOLLOW_SYMLINK_CHAIN)

add_custom_command(
  OUTPUT "${MONOCC_RUNTIME_DIR}/libc.so"
  COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_C_COMPILER}" "-DTRIPLE=${CMAKE_SYSTEM_PROCESSOR}-linux-gnu"
          "-DNM=${LLVM_TOOLS_BINARY_DIR}/llvm-nm" "-DLLD=${MONOCC_LLD}" "-DLOADER=${MONOCC_LOADER}"
          "-DOUTPUT=${MONOCC_RUNTIME_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/WriteStubs.cmake"
  DEPENDS WriteStubs.cmake
  VERBATIM)
add_custom_target(monocc_glibc_files DEPENDS "${MONOCC_RUNTIME_DIR}/libc.so" monocc_compat)
