#include "driver/bench_service.h"

#include "aot/link/subprocess.h"

#include <boost/algorithm/string/replace.hpp>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <csignal>
#include <deque>
#include <fstream>
#include <netinet/in.h>
#include <sys/wait.h>
#include <thread>

namespace monocc {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A first start under the JIT may have to compile the framework.
constexpr auto longestStart = 120s, longestStop = 10s;

/// Calls `use` with a new socket, and the address of the port on the loopback interface.
template <class Use> auto withSocket(uint16_t port, Use use) {
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  llvm::scope_exit closeSocket([&] { close(descriptor); });
  return use(descriptor, address);
}

uint16_t findFreePort() {
  return withSocket(0, [](int descriptor, sockaddr_in &address) {
    socklen_t size = sizeof address;
    auto *generic = reinterpret_cast<sockaddr *>(&address);
    if (bind(descriptor, generic, size) != 0 || getsockname(descriptor, generic, &size) != 0)
      throw Error("cannot find a free port: {}", std::strerror(errno));
    return ntohs(address.sin_port);
  });
}

bool isListening(uint16_t port) {
  return withSocket(port, [](int descriptor, sockaddr_in &address) {
    return connect(descriptor, reinterpret_cast<sockaddr *>(&address), sizeof address) == 0;
  });
}

/// The groups of the pattern's first match, after the whole; none without a match. `^` starts a line.
llvm::SmallVector<llvm::StringRef> groupsOf(const char *pattern, llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> groups;
  llvm::Regex(pattern, llvm::Regex::Newline).match(text, &groups);
  return groups;
}

double numberIn(llvm::StringRef digits) { return std::strtod(digits.str().c_str(), nullptr); }

/// A running service. It is asked to stop, and then made to, when the object goes.
class Service {
public:
  Service(Peer &peer, const Command &options) : peer(peer), options(options) {
    std::vector<std::string> words = peer.command;
    for (const std::string &argument : options.programArguments)
      words.push_back(withPort(argument));
    setenv("ASPNETCORE_URLS", withPort("http://127.0.0.1:{port}").c_str(), /*overwrite=*/1);
    process =
        llvm::sys::ExecuteNoWait(words[0], llvm::to_vector_of<llvm::StringRef>(words), std::nullopt, {{""}, {""}, {""}})
            .Pid;
    if (!waitUntil([&] { return hasEnded() || isListening(port); }, longestStart) || hasEnded())
      peer.giveUp(hasEnded() ? "it ended before it listened" : "it did not listen on the port that it was given");
  }

  Service(const Service &) = delete;

  ~Service() {
    for (int signal : {SIGTERM, SIGKILL})
      if (!hasEnded() && kill(process, signal) == 0)
        waitUntil([&] { return hasEnded(); }, longestStop);
  }

  /// A service may listen before it has its data, so requests may fail here.
  void warmUp() {
    for (auto end = Clock::now() + std::chrono::seconds(options.warmUpSeconds); Clock::now() < end;)
      if (!load())
        return;
  }

  void measure() {
    std::optional<std::string> report = load();
    if (!report)
      return;
    // Errors come quickly, so a rate that includes any would flatter the peer.
    if (!groupsOf("^[ \t]*(Non-2xx|Error distribution|Socket errors|\\[[45][0-9][0-9]][ \t]+[0-9]+ responses)", *report)
             .empty())
      return peer.giveUp("some requests failed");
    // As wrk, hey and ab write them. ab's percentiles are milliseconds, and have no unit.
    auto rate = groupsOf("^[ \t]*Requests(/sec| per second):[ \t]*([0-9.]+)", *report);
    auto latency = groupsOf("^[ \t]*99%( in)?[ \t]+([0-9.]+) ?(us|ms|s)?", *report);
    if (rate.empty())
      throw Error("the load command reported no rate of requests:\n{}", *report)
          .note("it must print a line such as 'Requests/sec: 1234.5', as wrk, hey and ab do");
    if (numberIn(rate[2]) == 0)
      return peer.giveUp("it answered no request");

    peer.result.seconds.push_back(1 / numberIn(rate[2]));
    if (!latency.empty())
      peer.result.p99Seconds.push_back(numberIn(latency[2]) * (latency[3] == "s"    ? 1
                                                               : latency[3] == "us" ? 1e-6
                                                                                    : 1e-3));
    peer.result.peakBytes = peakMemory();
  }

private:
  std::string withPort(const std::string &text) const {
    return boost::replace_all_copy(text, "{port}", std::to_string(port));
  }

  static bool waitUntil(llvm::function_ref<bool()> isDone, Clock::duration limit) {
    for (auto end = Clock::now() + limit; Clock::now() < end; std::this_thread::sleep_for(20ms))
      if (isDone())
        return true;
    return false;
  }

  bool hasEnded() {
    if (process > 0 && waitpid(process, nullptr, WNOHANG) != 0)
      process = 0;
    return process <= 0;
  }

  std::optional<std::string> load() {
    if (peer.command.empty())
      return std::nullopt;
    ToolResult run = runTool("/bin/sh", {"-c", withPort(options.loadCommand)});
    if (hasEnded())
      peer.giveUp("it ended under load");
    else if (!run.succeeded)
      peer.giveUp("the load command failed: " + firstProblem(run.output));
    return peer.command.empty() ? std::nullopt : std::optional(std::move(run.output));
  }

  uint64_t peakMemory() const {
    std::string status;
    std::getline(std::ifstream(fmt::format("/proc/{}/status", process)), status, '\0');
    auto peak = groupsOf("^VmHWM:[ \t]*([0-9]+) kB", status);
    return peak.empty() ? 0 : static_cast<uint64_t>(numberIn(peak[1])) * 1024;
  }

  Peer &peer;
  const Command &options;
  uint16_t port = findFreePort();
  pid_t process = 0;
};

} // namespace

void timeServices(std::span<Peer> peers, const Command &options) {
  std::deque<Service> services;
  for (Peer &peer : peers)
    if (!peer.command.empty())
      services.emplace_back(peer, options).warmUp();
  for (unsigned round = 0; round < options.rounds; ++round)
    for (Service &service : services)
      service.measure();
}

} // namespace monocc
