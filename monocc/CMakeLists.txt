file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/arch/[^/]*$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../profile/branch-weights.txt)
file(READ ../profile/branch-weights.txt weights)
configure_file(facts/framework_profile.cpp.in framework_profile.cpp @ONLY)
add_library(monocc_codegen STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/framework_profile.cpp" target/arch/${CMAKE_SYSTEM_PROCESSOR}.cpp)
target_link_libraries(monocc_codegen PUBLIC monocc_image monocc_llvm)
target_precompile_headers(monocc_codegen PRIVATE <filesystem> <fmt/format.h>
                          <boost/unordered/unordered_flat_map.hpp> <llvm/IR/IRBuilder.h> <llvm/IR/Module.h>
                          <llvm/Target/TargetMachine.h>)

# Apart from the rest, so that an open executable's JIT cannot come to need their back ends.
file(GLOB others CONFIGURE_DEPENDS target/arch/*.cpp)
list(FILTER others EXCLUDE REGEX "/${CMAKE_SYSTEM_PROCESSOR}\\.cpp$")
add_library(monocc_other_architectures STATIC ${others})
target_link_libraries(monocc_other_architectures PRIVATE monocc_frontend monocc_llvm)
if(NOT CMAKE_CROSSCOMPILING)
  target_link_libraries(monocc_codegen INTERFACE monocc_other_architectures)
endif()

# The elementary functions for NVPTX and AMDGPU. libclc's bitcode for plain nvptx64 has nothing of that target's in it.
# Its tables move from constant memory, where NVIDIA's GPUs serve a warp's different indices one by one, to global.
set(tools "${LLVM_TOOLS_BINARY_DIR}")
add_custom_command(
  OUTPUT "${MONOCC_SUPPORT_DIR}/gpu-math.bc"
  COMMAND "${tools}/clang" --target=nvptx64-- -O1 -fno-math-errno -ffp-contract=off -Wall -Wextra -Werror -emit-llvm -c
          "${CMAKE_CURRENT_SOURCE_DIR}/freestanding/gpu_math.c" -o gpu-math.bc
  COMMAND "${tools}/llvm-link" --only-needed --internalize --suppress-warnings gpu-math.bc "${MONOCC_LIBCLC}" -S
          -o gpu-math.ll
  COMMAND sed -i "s/addrspace(4)/addrspace(1)/g" gpu-math.ll
  COMMAND "${tools}/llvm-as" gpu-math.ll -o "${MONOCC_SUPPORT_DIR}/gpu-math.bc"
  DEPENDS freestanding/gpu_math.c "${MONOCC_LIBCLC}"
  VERBATIM)
add_custom_target(monocc_gpu_math DEPENDS "${MONOCC_SUPPORT_DIR}/gpu-math.bc")
