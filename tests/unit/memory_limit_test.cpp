#include "runtime/host/memory_limit.h"

#include "frontend/support/files.h"

#include <doctest/doctest.h>

using namespace monocc;

namespace {

constexpr uint64_t megabyte = 1 << 20;

struct ControlGroups {
  TemporaryFolder root;

  void write(const char *name, std::string_view text) const {
    std::filesystem::create_directories((root.path() / name).parent_path());
    replaceFile(root.path() / name, text);
  }
  uint64_t limit() const { return runtime::containerMemoryLimit(root.path().c_str()); }
};

} // namespace

TEST_CASE_FIXTURE(ControlGroups, "a control group has the lowest limit among its ancestors") {
  CHECK(limit() == 0);
  write("proc/self/cgroup", "0::/pod/app\n");
  write("sys/fs/cgroup/pod/app/memory.max", "max\n");
  CHECK(limit() == 0);
  write("sys/fs/cgroup/pod/memory.max", "104857600\n");
  write("sys/fs/cgroup/memory.max", "209715200\n");
  CHECK(limit() == 100 * megabyte);
}

TEST_CASE_FIXTURE(ControlGroups, "a version 1 container has its limit at the top of the mount") {
  write("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n0::/\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  CHECK(limit() == 0);
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "67108864\n");
  CHECK(limit() == 64 * megabyte);
}

TEST_CASE("the heap gets three quarters of a container, unless a setting says otherwise") {
  const char *half[] = {"System.GC.HeapHardLimitPercent", "50", nullptr};
  CHECK(runtime::heapLimit(nullptr, 0) == 0);
  CHECK(runtime::heapLimit(nullptr, 400 * megabyte) == 300 * megabyte);
  CHECK(runtime::heapLimit(nullptr, 24 * megabyte) == 20 * megabyte); // .NET's floor.
  CHECK(runtime::heapLimit(half, 400 * megabyte) == 200 * megabyte);
}
