find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_program(MONOCC_LLD NAMES ld.lld HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)
find_file(MONOCC_LIBCLC NAMES nvptx64--.bc PATHS /usr/lib /usr/lib64 /usr/share PATH_SUFFIXES clc REQUIRED)

add_library(monocc_llvm INTERFACE)
target_include_directories(monocc_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
# Statically, because loading libLLVM.so would be most of the time that `monocc run` takes to start.
set(MONOCC_JIT_COMPONENTS ${MONOCC_BACK_END}codegen ${MONOCC_BACK_END}asmparser passes bitreader orcjit orctargetprocess)
llvm_map_components_to_libnames(llvm_libraries ${MONOCC_JIT_COMPONENTS} linker objcopy)
# Only builds for other processors refer to these, so the linker leaves them out of libmonocc.so.
llvm_map_components_to_libnames(other_back_ends aarch64codegen aarch64asmparser amdgpucodegen nvptxcodegen
                                powerpccodegen riscvcodegen spirvcodegen x86codegen x86asmparser)
if(NOT CMAKE_CROSSCOMPILING) # That build links no program, and names the archives that it merges.
  target_link_libraries(monocc_llvm INTERFACE ${llvm_libraries} ${other_back_ends})
endif()
target_link_options(monocc_llvm INTERFACE "LINKER:--as-needed" "LINKER:--gc-sections")

find_program(MONOCC_DOTNET dotnet HINTS ENV DOTNET_ROOT REQUIRED)
file(REAL_PATH "${MONOCC_DOTNET}" dotnet_executable)
cmake_path(GET dotnet_executable PARENT_PATH MONOCC_DOTNET_ROOT)

function(monocc_find_newest result pattern)
  file(GLOB found "${MONOCC_DOTNET_ROOT}/${pattern}")
  if(NOT found)
    message(FATAL_ERROR "${MONOCC_DOTNET_ROOT} has no ${pattern}: install the .NET 10 SDK")
  endif()
  list(SORT found COMPARE NATURAL)
  list(GET found -1 newest)
  set(${result} "${newest}" PARENT_SCOPE)
endfunction()

monocc_find_newest(MONOCC_REFERENCE_PACK "packs/Microsoft.NETCore.App.Ref/10.*")
monocc_find_newest(MONOCC_CSC "sdk/10.*/Roslyn/bincore/csc.dll")
monocc_find_newest(MONOCC_CORELIB "shared/Microsoft.NETCore.App/10.0.*/System.Private.CoreLib.dll")
