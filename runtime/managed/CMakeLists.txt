# One assembly serves every processor.
add_executable(expose-corelib ../tools/expose_corelib.cpp)
target_link_libraries(expose-corelib PRIVATE monocc_frontend)
set_target_properties(expose-corelib PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(exposed "${CMAKE_CURRENT_BINARY_DIR}/System.Private.CoreLib.dll")
add_custom_command(
  OUTPUT "${exposed}"
  COMMAND "$<TARGET_FILE:expose-corelib>" "${MONOCC_CORELIB}" "${exposed}"
  DEPENDS "${MONOCC_CORELIB}" ../tools/expose_corelib.cpp
  VERBATIM)

set(native "${CMAKE_CURRENT_BINARY_DIR}/Native.cs")
add_custom_command(OUTPUT "${native}" COMMAND declare-helpers "${native}" DEPENDS declare-helpers VERBATIM)

file(GLOB_RECURSE managed CONFIGURE_DEPENDS *.cs)
list(APPEND managed "${native}")
add_custom_command(
  OUTPUT "${MONOCC_SUPPORT_DIR}/Monocc.Runtime.dll"
  COMMAND "${MONOCC_DOTNET}" "${MONOCC_CSC}" -nologo -noconfig -nostdlib -target:library -optimize -unsafe -deterministic
          -nullable:enable -warnaserror "-r:${exposed}" "-out:${MONOCC_SUPPORT_DIR}/Monocc.Runtime.dll" ${managed}
  DEPENDS "${exposed}" ${managed}
  VERBATIM)

add_custom_target(monocc_runtime_files ALL DEPENDS "${MONOCC_SUPPORT_DIR}/Monocc.Runtime.dll")
add_dependencies(monocc_runtime_files monocc_runtime_objects monocc_reflection_files)
