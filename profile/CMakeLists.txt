foreach(list busy-methods.txt common-methods.txt start-up-methods.txt)
  configure_file(${list} "${MONOCC_SUPPORT_DIR}" COPYONLY)
  list(APPEND lists "${MONOCC_SUPPORT_DIR}/${list}")
endforeach()

# The samples are built and never run. What their builds leave in a cache is most of what any program's build needs.
set(cache "${CMAKE_CURRENT_BINARY_DIR}/cache")
set(monocc "${CMAKE_COMMAND}" -E env "DOTNET_ROOT=${MONOCC_DOTNET_ROOT}" "XDG_CACHE_HOME=${cache}" MONOCC_CACHE_MB=4096
           "$<TARGET_FILE:monocc>")

macro(monocc_add_sample name framework kind)
  set(sample "${CMAKE_CURRENT_BINARY_DIR}/${name}.dll")
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/${name}.runtimeconfig.json"
       "{\"runtimeOptions\": {\"framework\": {\"name\": \"${framework}\", \"version\": \"10.0.0\"}}}")
  list(TRANSFORM references PREPEND "-r:" OUTPUT_VARIABLE flags)
  add_custom_command(
    OUTPUT "${sample}"
    COMMAND "${MONOCC_DOTNET}" "${MONOCC_CSC}" -nologo -noconfig -optimize -deterministic -nullable:enable -warnaserror ${flags}
            "-out:${sample}" "${CMAKE_CURRENT_SOURCE_DIR}/samples/${name}.cs"
    DEPENDS samples/${name}.cs
    VERBATIM)
  list(APPEND samples "${sample}")
  list(APPEND builds COMMAND ${monocc} build ${kind} "${sample}" -o "${cache}/sample")
endmacro()

file(GLOB references "${MONOCC_REFERENCE_PACK}/ref/net10.0/*.dll")
monocc_add_sample(Text Microsoft.NETCore.App --no-jit)
monocc_add_sample(Tasks Microsoft.NETCore.App --no-jit)
monocc_add_sample(Records Microsoft.NETCore.App --no-jit)
string(REPLACE NETCore AspNetCore web_pack "${MONOCC_REFERENCE_PACK}")
file(GLOB web_references "${web_pack}/ref/net10.0/*.dll")
if(web_references AND EXISTS "${MONOCC_DOTNET_ROOT}/shared/Microsoft.AspNetCore.App")
  list(APPEND references ${web_references})
  monocc_add_sample(Web Microsoft.AspNetCore.App --jit)
endif()

# monocc works without these two, but then each user's cache has to fill first.
set(products "${MONOCC_SUPPORT_DIR}/framework.image" "${MONOCC_SUPPORT_DIR}/framework.objects")
add_custom_command(
  OUTPUT ${products}
  COMMAND "${CMAKE_COMMAND}" -E rm -rf ${products} "${cache}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${cache}"
  ${builds}
  COMMAND ${monocc} cache install
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${cache}"
  DEPENDS "${MONOCC_SUPPORT_DIR}/compiler.id" "${MONOCC_SUPPORT_DIR}/Monocc.Runtime.dll" "${MONOCC_CORELIB}" ${lists} ${samples}
  COMMENT "Compiling the framework"
  VERBATIM)
add_custom_target(framework ALL DEPENDS ${products})
add_dependencies(framework monocc)
