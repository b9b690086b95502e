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
add_custom_command(
  OUTPUT "${MONOCC_SUPPORT_DIR}/reflection.o"
  COMMAND "${MONOCC_LLD}" -r --strip-debug -o "${MONOCC_SUPPORT_DIR}/reflection.o" ${objects}
          $<TARGET_FILE:monocc_image> $<TARGET_FILE:monocc_frontend>
  DEPENDS monocc_reflection monocc_executable_reflection monocc_image monocc_frontend ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(monocc_reflection_files DEPENDS "${MONOCC_SUPPORT_DIR}/reflection.o")
add_dependencies(monocc_runtime_files monocc_reflection_files)

# What runtime.o does not hold of the C++ library.
foreach(archive libstdc++.a libgcc.a)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${archive} OUTPUT_VARIABLE path
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(COPY "${path}" DESTINATION "${MONOCC_SUPPORT_DIR}" FOLLOW_SYMLINK_CHAIN)
endforeach()

foreach(target monocc_reflection monocc_executable_reflection)
  target_compile_options(${target} PRIVATE -Os)
endforeach()
