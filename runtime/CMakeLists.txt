file(GLOB sources CONFIGURE_DEPENDS *.cpp arch/${CMAKE_SYSTEM_PROCESSOR}.cpp gc/*.cpp host/*.cpp threads/*.cpp unwind/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|library_start|linked_program)\\.cpp$")
add_library(monocc_runtime OBJECT ${sources})
add_library(monocc_runtime_linked OBJECT linked_program.cpp)
add_library(monocc_runtime_main OBJECT main.cpp)
add_library(monocc_runtime_library OBJECT library_start.cpp)
set_target_properties(monocc_runtime PROPERTIES CXX_VISIBILITY_PRESET default)
# A helper that has no row in contract/helpers.def has no prototype.
target_compile_options(monocc_runtime PRIVATE -ffunction-sections -fdata-sections -Wmissing-prototypes)

# One relocatable object with the C++ support code in it, so that users need none to link.
monocc_find_toolchain_files(archives libstdc++.a libgcc.a libgcc_eh.a)
function(monocc_merge_runtime output)
  set(parts monocc_runtime monocc_runtime_linked ${ARGN})
  list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
  add_custom_command(
    OUTPUT "${MONOCC_RUNTIME_DIR}/${output}"
    COMMAND "${MONOCC_LLD}" -r --strip-debug --undefined=_Unwind_Resume -o "${MONOCC_RUNTIME_DIR}/${output}" ${objects}
            ${archives}
    DEPENDS ${parts} ${objects}
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
monocc_merge_runtime(runtime.o monocc_runtime_main)
monocc_merge_runtime(library.o monocc_runtime_library)

add_subdirectory(glibc)
add_custom_target(monocc_runtime_objects DEPENDS "${MONOCC_RUNTIME_DIR}/runtime.o" "${MONOCC_RUNTIME_DIR}/library.o")
add_dependencies(monocc_runtime_objects monocc_glibc_files)
