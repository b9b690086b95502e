foreach(list busy-methods.txt common-methods.txt start-up-methods.txt)
  configure_file(${list} "${MONOCC_SUPPORT_DIR}" COPYONLY)
endforeach()

# monocc works without these two, but then each user's cache has to fill first.
set(products "${MONOCC_SUPPORT_DIR}/framework.image" "${MONOCC_SUPPORT_DIR}/framework.objects")
add_custom_command(
  OUTPUT ${products}
  COMMAND "${CMAKE_COMMAND}" -E env "DOTNET_ROOT=${MONOCC_DOTNET_ROOT}" "$<TARGET_FILE:monocc>" cache install
  DEPENDS "${MONOCC_SUPPORT_DIR}/compiler.id" "${MONOCC_SUPPORT_DIR}/Monocc.Runtime.dll" "${MONOCC_CORELIB}"
          "${MONOCC_SUPPORT_DIR}/start-up-methods.txt"
  COMMENT "Compiling the framework"
  VERBATIM)
add_custom_target(framework ALL DEPENDS ${products})
add_dependencies(framework monocc)
