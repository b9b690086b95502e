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
foreach(archive libstdc++.a libgcc.a libgcc_eh.a)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${archive} OUTPUT_VARIABLE path
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND archives "${path}")
endforeach()
foreach(object crtbegin.o crtend.o)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${object} OUTPUT_VARIABLE path
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(COPY "${path}" DESTINATION "${MONOCC_SUPPORT_DIR}" FOLLOW_SYMLINK_CHAIN)
endforeach()
function(monocc_merge_runtime output)
  set(parts monocc_runtime monocc_runtime_linked ${ARGN})
  list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
  add_custom_command(
    OUTPUT "${MONOCC_SUPPORT_DIR}/${output}"
    COMMAND "${MONOCC_LLD}" -r --strip-debug --undefined=_Unwind_Resume -o "${MONOCC_SUPPORT_DIR}/${output}" ${objects}
            ${archives}
    DEPENDS ${parts} ${objects}
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
monocc_merge_runtime(runtime.o monocc_runtime_main)
monocc_merge_runtime(library.o monocc_runtime_library)

add_executable(expose-corelib tools/expose_corelib.cpp)
target_link_libraries(expose-corelib PRIVATE monocc_frontend)
set_target_properties(expose-corelib PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(exposed "${CMAKE_CURRENT_BINARY_DIR}/System.Private.CoreLib.dll")
add_custom_command(
  OUTPUT "${exposed}"
  COMMAND "$<TARGET_FILE:expose-corelib>" "${MONOCC_CORELIB}" "${exposed}"
  DEPENDS "${MONOCC_CORELIB}" tools/expose_corelib.cpp
  VERBATIM)

set(native "${CMAKE_CURRENT_BINARY_DIR}/Native.cs")
add_custom_command(OUTPUT "${native}" COMMAND declare-helpers "${native}" DEPENDS declare-helpers VERBATIM)

file(GLOB_RECURSE managed CONFIGURE_DEPENDS managed/*.cs)
list(APPEND managed "${native}")
add_custom_command(
  OUTPUT "${MONOCC_SUPPORT_DIR}/Monocc.Runtime.dll"
  COMMAND "${MONOCC_DOTNET}" "${MONOCC_CSC}" -nologo -noconfig -nostdlib -target:library -optimize -unsafe -deterministic
          -nullable:enable -warnaserror "-r:${exposed}" "-out:${MONOCC_SUPPORT_DIR}/Monocc.Runtime.dll" ${managed}
  DEPENDS "${exposed}" ${managed}
  VERBATIM)

add_custom_target(monocc_runtime_files ALL
                  DEPENDS "${MONOCC_SUPPORT_DIR}/runtime.o" "${MONOCC_SUPPORT_DIR}/library.o"
                          "${MONOCC_SUPPORT_DIR}/Monocc.Runtime.dll")
