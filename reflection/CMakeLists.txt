# The JIT takes these as they are.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(compiled_program|fmt_library)\\.cpp$")
add_library(monocc_reflection OBJECT ${sources})
set_target_properties(monocc_reflection PROPERTIES CXX_VISIBILITY_PRESET default)
target_compile_options(monocc_reflection PRIVATE -Wmissing-prototypes)
target_link_libraries(monocc_reflection PUBLIC monocc_frontend)

# An executable takes them with the parts of the front end and of the data builder that they call.
add_library(monocc_executable_reflection OBJECT compiled_program.cpp fmt_library.cpp)
target_link_libraries(monocc_executable_reflection PRIVATE monocc_image)
set(objects $<TARGET_OBJECTS:monocc_reflection> $<TARGET_OBJECTS:monocc_executable_reflection>)
monocc_find_target_packages(zstd libzstd.a)
add_custom_command(
  OUTPUT "${MONOCC_RUNTIME_DIR}/reflection.o"
  COMMAND "${MONOCC_LLD}" -r --strip-debug -o "${MONOCC_RUNTIME_DIR}/reflection.o" ${objects}
          $<TARGET_FILE:monocc_image> $<TARGET_FILE:monocc_frontend> ${zstd}
  DEPENDS monocc_reflection monocc_executable_reflection monocc_image monocc_frontend ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(monocc_reflection_files DEPENDS "${MONOCC_RUNTIME_DIR}/reflection.o")

# What runtime.o does not hold of the C++ library.
monocc_find_toolchain_files(archives libstdc++.a libgcc.a)
file(COPY ${archives} DESTINATION "${MONOCC_RUNTIME_DIR}" FOLLOW_SYMLINK_CHAIN)

foreach(target monocc_reflection monocc_executable_reflection)
  target_compile_options(${target} PRIVATE -Os)
endforeach()
