#include "driver/command_line.h"

#include "aot/freestanding.h"
#include "monocc/freestanding/platforms.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Threading.h>

#include <charconv>

namespace monocc {
namespace {

using Product = BuildOptions::Product;

struct Emission {
  std::string_view name, extension;
  Product product;
  ListingFormat listing = {};
};

constexpr Emission emissions[] = {
    {"exe", "", Product::Executable},
    {"shared", ".so", Product::SharedLibrary},
    {"static", ".a", Product::StaticLibrary},
    {"obj", ".o", Product::Object},
    {"asm", ".s", Product::Listing, ListingFormat::Assembly},
    {"llvm", ".ll", Product::Listing, ListingFormat::Llvm},
    {"mono", ".mono.ll", Product::Listing, ListingFormat::Mono},
    {"ir", ".ir", Product::Listing, ListingFormat::Ir},
};

using Text = const std::string &;

void setEmission(Command &command, Text name) {
  const auto *found = std::ranges::find(emissions, name, &Emission::name);
  if (found == std::end(emissions))
    throw UsageError("--emit takes exe, shared, static, obj, asm, llvm, mono or ir, not '{}'", name);
  command.namesProduct = true;
  command.options.product = found->product;
  command.options.listing = found->listing;
}

void setLevel(Command &command, Text name) {
  constexpr std::pair<std::string_view, OptLevel> levels[] = {{"0", OptLevel::None},
                                                              {"1", OptLevel::Less},
                                                              {"2", OptLevel::Speed},
                                                              {"3", OptLevel::Full},
                                                              {"s", OptLevel::Size}};
  const auto *found = std::ranges::find_if(levels, [&](const auto &level) { return level.first == name; });
  if (found == std::end(levels))
    throw UsageError("-O takes 0, 1, 2, 3 or s, not '{}'", name);
  command.options.level = found->second;
  command.hasLevel = true;
}

unsigned countFrom(std::string_view option, Text text) {
  constexpr unsigned limit = 1024;
  unsigned count = 0;
  auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (failure != std::errc() || *end != '\0' || count == 0 || count > limit)
    throw UsageError("{} takes a number from 1 to {}, not '{}'", option, limit, text);
  return count;
}

struct Option {
  std::string_view name, value, help;
  void (*apply)(Command &, Text);
};

constexpr Option buildOptions[] = {
    {"-o", "OUT", "where to write; - is standard output (default: named after INPUT)",
     [](Command &command, Text path) { command.output = path; }},
    {"--run", "", "run the program after building it, with the arguments that follow --",
     [](Command &command, Text) { command.runs = true; }},
    {"-O", "0|1|2|3|s", "how hard to optimise (default: 3)", setLevel},
    {"-g", "", "add DWARF for a debugger; without -O it also means -O0",
     [](Command &command, Text) { command.options.code.emitsDwarf = true; }},
    {"--profile-generate", "", "make the program write NAME.profile when it exits",
     [](Command &command, Text) { command.options.code.generatesProfile = true; }},
    {"--profile-use", "FILE", "optimise for the runs that a profile describes; repeat it to add up several",
     [](Command &command, Text path) { command.options.code.profiles.emplace_back(path); }},
    {"--cpu", "NAME|native", "the processor to compile for (default: x86-64-v3 where this machine has it)",
     [](Command &command, Text name) { command.options.cpu = name; }},
    {"--emit", "KIND", "what to produce: exe (the default), shared, static, obj, asm, llvm, mono or ir", setEmission},
    {"--freestanding", "", "compile exported methods, kernels or those of --method with no runtime (default: obj)",
     [](Command &command, Text) { command.options.isFreestanding = true; }},
    {"--target", "TRIPLE", "aarch64-linux-gnu for Arm64; with --freestanding, also other processors and GPUs",
     [](Command &command, Text triple) { command.options.triple = triple; }},
    {"--method", "GLOB", "compile the matching methods, such as 'Program:Sum*', even if Main does not reach them",
     [](Command &command, Text glob) { command.options.methodGlobs.push_back(glob); }},
    {"--jit", "", "make the executable open: it carries the JIT, and compiles whatever the build did not foresee",
     [](Command &command, Text) { command.options.hasJit = true; }},
    {"--no-jit", "", "make it closed, and small (default: closed if the build can show that nothing will be missing)",
     [](Command &command, Text) { command.options.hasJit = false; }},
    {"--uses", "FILE", "also compile what `run --record` saw the program reach by reflection",
     [](Command &command, Text path) { command.options.usesFiles.emplace_back(path); }},
    {"-j", "N", "how many threads to compile on (default: one for each processor)",
     [](Command &command, Text count) { command.options.jobs = countFrom("-j", count); }},
    {"--why", "METHOD", "print the chain that pulls each matching method into the program",
     [](Command &command, Text glob) { command.options.whyGlobs.push_back(glob); }},
    {"--size-report", "", "say where the bytes went",
     [](Command &command, Text) { command.options.reportsSize = true; }},
    {"--time-report", "", "say where the build's seconds went",
     [](Command &command, Text) { command.reportsTime = true; }},
};

constexpr Option runOptions[] = {
    {"--record", "FILE", "add to the file what the program reaches by reflection, for `build --uses`",
     [](Command &command, Text path) { command.recording = path; }},
    {"--jit", "", "record for an open executable, in which libraries may emit code",
     [](Command &command, Text) { command.options.hasJit = true; }},
    {"--list-methods", "FILE",
     "write the framework's methods that were compiled, as its image is made from such a list",
     [](Command &command, Text path) { command.methodList = path; }},
    {"--trace-jit", "", "list each method on standard error as it is compiled, with its tier and the time taken",
     [](Command &command, Text) { command.tracesJit = true; }},
};

constexpr Option benchOptions[] = {
    {"--runs", "N", "how many times to run each program under each peer (default: 5)",
     [](Command &command, Text count) { command.rounds = countFrom("--runs", count); }},
    {"--load", "COMMAND", "time a service: the shell command sends requests to {port}, and prints their rate",
     [](Command &command, Text load) { command.loadCommand = load; }},
    {"--warm-up", "SECONDS", "how long to load a service before it is timed (default: 20)",
     [](Command &command, Text count) { command.warmUpSeconds = countFrom("--warm-up", count); }},
    {"--json", "FILE", "also write the measurements as JSON",
     [](Command &command, Text path) { command.jsonReport = path; }},
    {"--svg", "FILE", "also draw them as a chart", [](Command &command, Text path) { command.chart = path; }},
    {"--pgo", "", "also measure an executable that is built with a profile of the same run",
     [](Command &command, Text) { command.options.code.generatesProfile = true; }},
    {"--no-nativeaot", "", "leave out NativeAOT, which needs a NuGet feed",
     [](Command &command, Text) { command.usesNativeAot = false; }},
};

constexpr Option sharedOptions[] = {
    {"--fast-math", "", "let your code's floating-point results change for speed",
     [](Command &command, Text) { command.options.fastMath = true; }},
    {"--no-cache", "", "neither read nor write the cache of compiled methods",
     [](Command &command, Text) { command.usesCache = false; }},
    {"--help", "", "print this text", [](Command &command, Text) { command.wantsHelp = true; }},
};

/// A value may be the next argument, or be joined on: `-j4`, `--cpu=native`.
void applyOption(Command &command, std::span<const Option> own, std::span<const std::string> &arguments) {
  const std::string &word = arguments.front();
  arguments = arguments.subspan(1);
  for (const Option &option : llvm::concat<const Option>(own, sharedOptions)) {
    std::string joined = fmt::format("{}{}", option.name, option.name.starts_with("--") ? "=" : "");
    if (word == option.name && option.value.empty())
      return option.apply(command, "");
    if (word == option.name) {
      if (arguments.empty() || arguments.front().empty())
        throw UsageError("{} needs a value: {}", option.name, option.value);
      return option.apply(command, std::exchange(arguments, arguments.subspan(1)).front());
    }
    if (!option.value.empty() && word.starts_with(joined))
      return option.apply(command, word.substr(joined.size()));
  }
  throw UsageError("unknown option '{}'", word);
}

} // namespace

Command parseBuildCommand(std::span<const std::string> arguments) {
  Command command;
  command.options.jobs = llvm::hardware_concurrency().compute_thread_count();
  while (!arguments.empty() && arguments.front() != "--") {
    if (arguments.front().starts_with('-')) {
      applyOption(command, buildOptions, arguments);
    } else if (command.input.empty()) {
      command.input = std::exchange(arguments, arguments.subspan(1)).front();
    } else {
      throw UsageError("there are two inputs, '{}' and '{}'", command.input.string(), arguments.front());
    }
  }
  if (!arguments.empty())
    command.programArguments.assign(arguments.begin() + 1, arguments.end());
  if (command.options.code.emitsDwarf && !command.hasLevel)
    command.options.level = OptLevel::None;
  if (command.wantsHelp)
    return command;
  if (command.input.empty())
    throw UsageError("an input is needed: a .dll, a .cs file or a project");
  if (const BuildOptions &options = command.options;
      options.isFreestanding &&
      (options.reportsSize || !options.whyGlobs.empty() || !options.usesFiles.empty() || options.code.emitsDwarf ||
       options.code.generatesProfile || !options.code.profiles.empty()))
    throw UsageError("--freestanding takes none of -g, --why, --size-report, --uses and the profile options");
  if (command.options.isFreestanding && !command.namesProduct)
    command.options.product = Product::Object;
  if (command.options.isFreestanding && command.options.product == Product::Executable)
    throw UsageError("--freestanding makes no executable");
  if (command.options.hasJit == true && command.options.product != Product::Executable)
    throw UsageError("--jit is only for an executable");
  if (command.runs && (command.options.product != Product::Executable || command.output == "-"))
    throw UsageError("--run needs an executable in a file");
  if (command.runs && &runtimeArchitecture(command.options.triple) != &hostArchitecture)
    throw UsageError("--run needs an executable for this machine, and not for {}", command.options.triple);
  if (!command.runs && !command.programArguments.empty())
    throw UsageError("arguments after -- need --run");
  return command;
}

Command parseRunCommand(std::span<const std::string> arguments) {
  Command command;
  while (!arguments.empty() && arguments.front().starts_with('-'))
    applyOption(command, runOptions, arguments);
  if (command.wantsHelp)
    return command;
  if (arguments.empty())
    throw UsageError("run needs an input: a .dll, a .cs file or a project");
  command.input = arguments.front();
  command.programArguments.assign(arguments.begin() + 1, arguments.end());
  return command;
}

Command parseExplainCommand(std::span<const std::string> arguments) {
  Command command = parseBuildCommand(arguments);
  if (command.runs || command.options.product != Product::Executable)
    throw UsageError("explain takes neither --run nor --emit nor --freestanding");
  command.options.product = Product::Explanation;
  command.output = command.output.value_or("-");
  return command;
}

Command parseBenchCommand(std::span<const std::string> arguments) {
  Command command;
  while (!arguments.empty()) {
    if (arguments.front() == "--")
      llvm::append_range(command.programArguments, std::exchange(arguments, {}).subspan(1));
    else if (arguments.front().starts_with('-'))
      applyOption(command, benchOptions, arguments);
    else
      command.benchmarks.emplace_back(std::exchange(arguments, arguments.subspan(1)).front());
  }
  if (command.options.fastMath || !command.usesCache)
    throw UsageError("bench measures the default options");
  if (!command.loadCommand.empty() && command.loadCommand.find("{port}") == std::string::npos)
    throw UsageError("--load needs a command with {{port}} in it, since each peer listens on a port of its own");
  if (command.benchmarks.empty() && !command.wantsHelp)
    throw UsageError("bench needs a path: a .cs file, a .dll, a project, or a folder of .cs files");
  return command;
}

std::filesystem::path defaultOutput(const Command &command) {
  const BuildOptions &options = command.options;
  if (options.product == Product::Object)
    return options.assembly.stem().concat(objectExtensionFor(options.triple));
  const auto *emission = std::ranges::find_if(emissions, [&](const Emission &candidate) {
    return candidate.product == options.product &&
           (options.product != Product::Listing || candidate.listing == options.listing);
  });
  return options.assembly.stem().concat(emission->extension);
}

std::string helpText() {
  std::string text = "monocc compiles .NET 10 programs to native code. INPUT is a .dll, a .cs file or a project.\n\n"
                     "Usage:\n"
                     "  monocc build INPUT [options] [-- ARGUMENTS]   make an executable\n"
                     "  monocc run [options] INPUT [ARGUMENTS]        run at once, compiling as it goes\n"
                     "  monocc explain INPUT [options]                say which loops are vectorised, and why not\n"
                     "  monocc bench PATH... [options] [-- ARGUMENTS] compare speed with dotnet, NativeAOT and C\n"
                     "  monocc dis FILE.dll                           print an assembly's CIL\n"
                     "  monocc cache info|clear                       show or empty the cache of compiled code\n"
                     "  monocc cache prepare                          compile the installed framework's common code\n"
                     "  monocc doctor                                 check that .NET and the linker are installed\n"
                     "  monocc --version\n";
  auto describe = [&](std::string_view commands, std::span<const Option> options) {
    text += fmt::format("\nOptions of {}:\n", commands);
    for (const Option &option : options)
      text +=
          fmt::format("  {:<33}{}\n", fmt::format("{}{}{}", option.name, option.name == "-O" ? "" : " ", option.value),
                      option.help);
  };
  describe("build and explain", buildOptions);
  describe("run", runOptions);
  describe("build, explain and run", sharedOptions);
  describe("bench", benchOptions);
  return text;
}

} // namespace monocc
