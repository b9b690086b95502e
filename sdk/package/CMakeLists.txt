# A NuGet package is a zip file. Making it here needs neither a restore nor a feed.
set(MONOCC_FEED_DIR "${PROJECT_BINARY_DIR}/share/monocc/nuget")
set(package "${MONOCC_FEED_DIR}/Monocc.${PROJECT_VERSION}.nupkg")
set(library "${MONOCC_SUPPORT_DIR}/Monocc.dll" "${MONOCC_SUPPORT_DIR}/Monocc.xml")

configure_file(Monocc.nuspec.in Monocc.nuspec @ONLY)
configure_file(Monocc.targets build/Monocc.targets COPYONLY)
add_custom_command(
  OUTPUT "${package}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory lib/net10.0 "${MONOCC_FEED_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E copy ${library} lib/net10.0
  COMMAND "${CMAKE_COMMAND}" -E tar cf "${package}" --format=zip --mtime=2000-01-01 Monocc.nuspec build/Monocc.targets
          lib/net10.0/Monocc.dll lib/net10.0/Monocc.xml
  DEPENDS monocc_sdk "${MONOCC_SUPPORT_DIR}/Monocc.dll" Monocc.nuspec.in Monocc.targets
  VERBATIM)
add_custom_target(monocc_nuget DEPENDS "${package}")
add_dependencies(monocc monocc_nuget)
install(FILES "${package}" DESTINATION share/monocc/nuget)
