file(GLOB sources CONFIGURE_DEPENDS *.cs)
add_custom_command(
  OUTPUT "${MONOCC_SUPPORT_DIR}/Monocc.dll"
  COMMAND "${MONOCC_DOTNET}" "${MONOCC_CSC}" -nologo -noconfig -target:library -optimize -deterministic -nullable:enable
          -warnaserror "-r:${MONOCC_REFERENCE_PACK}/ref/net10.0/System.Runtime.dll" "-doc:${MONOCC_SUPPORT_DIR}/Monocc.xml"
          "-out:${MONOCC_SUPPORT_DIR}/Monocc.dll" ${sources}
  DEPENDS ${sources}
  VERBATIM)
add_custom_target(monocc_sdk DEPENDS "${MONOCC_SUPPORT_DIR}/Monocc.dll")
add_dependencies(monocc monocc_sdk)
