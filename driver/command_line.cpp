#include "driver/command_line.h"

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
    {"obj", ".o", Product::Object},
    {"asm", ".s", Product::Listing, ListingFormat::Assembly},
    {"llvm", ".ll", Product::Listing, ListingFormat::Llvm},
    {"mono", ".mono.ll", Product::Listing, ListingFormat::Mono},
    {"ir", ".ir", Product::Listing, ListingFormat::Ir},
};

using Text = const std::string &;

void setEmission(BuildCommand &command, Text name) {
  const auto *found = std::ranges::find(emissions, name, &Emission::name);
  if (found == std::end(emissions))
    throw UsageError("--emit takes exe, obj, asm, llvm, mono or ir, not '{}'", name);
  command.options.product = found->product;
  command.options.listing = found->listing;
}

void setLevel(BuildCommand &command, Text name) {
  constexpr std::pair<std::string_view, OptLevel> levels[] = {{"0", OptLevel::None},
                                                              {"1", OptLevel::Less},
                                                              {"2", OptLevel::Speed},
                                                              {"3", OptLevel::Full},
                                                              {"s", OptLevel::Size}};
  const auto *found = std::ranges::find_if(levels, [&](const auto &level) { return level.first == name; });
  if (found == std::end(levels))
    throw UsageError("-O takes 0, 1, 2, 3 or s, not '{}'", name);
  command.options.level = found->second;
}

void setJobs(BuildCommand &command, Text count) {
  constexpr unsigned maxJobs = 1024;
  unsigned &jobs = command.options.jobs;
  auto [end, failure] = std::from_chars(count.data(), count.data() + count.size(), jobs);
  if (failure != std::errc() || *end != '\0' || jobs == 0 || jobs > maxJobs)
    throw UsageError("-j takes a number from 1 to {}, not '{}'", maxJobs, count);
}

struct Option {
  std::string_view name, value, help;
  void (*apply)(BuildCommand &, Text);
};

constexpr Option buildOptions[] = {
    {"-o", "OUT", "where to write; - is standard output (default: named after INPUT)",
     [](BuildCommand &command, Text path) { command.output = path; }},
    {"--run", "", "run the program after building it, with the arguments that follow --",
     [](BuildCommand &command, Text) { command.runs = true; }},
    {"-O", "0|1|2|3|s", "how hard to optimise (default: 3)", setLevel},
    {"--cpu", "NAME|native", "the processor to compile for (default: x86-64-v3 where this machine has it)",
     [](BuildCommand &command, Text name) { command.options.cpu = name; }},
    {"--fast-math", "", "let your code's floating-point results change for speed",
     [](BuildCommand &command, Text) { command.options.fastMath = true; }},
    {"--emit", "exe|obj|asm|llvm|mono|ir", "what to produce (default: exe)", setEmission},
    {"--method", "GLOB", "compile the matching methods, such as 'Program:Sum*', even if Main does not reach them",
     [](BuildCommand &command, Text glob) { command.options.methodGlobs.push_back(glob); }},
    {"-j", "N", "how many threads to compile on (default: one for each processor)", setJobs},
    {"--no-cache", "", "neither read nor write the cache of compiled methods",
     [](BuildCommand &command, Text) { command.usesCache = false; }},
    {"--help", "", "print this text", [](BuildCommand &command, Text) { command.wantsHelp = true; }},
};

/// A value may be the next argument, or be joined on: `-j4`, `--cpu=native`.
void applyOption(BuildCommand &command, std::span<const std::string> &arguments) {
  const std::string &word = arguments.front();
  arguments = arguments.subspan(1);
  for (const Option &option : buildOptions) {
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

BuildCommand parseBuildCommand(std::span<const std::string> arguments) {
  BuildCommand command;
  command.options.jobs = llvm::hardware_concurrency().compute_thread_count();
  while (!arguments.empty() && arguments.front() != "--") {
    if (arguments.front().starts_with('-')) {
      applyOption(command, arguments);
    } else if (command.input.empty()) {
      command.input = std::exchange(arguments, arguments.subspan(1)).front();
    } else {
      throw UsageError("there are two inputs, '{}' and '{}'", command.input.string(), arguments.front());
    }
  }
  if (!arguments.empty())
    command.programArguments.assign(arguments.begin() + 1, arguments.end());
  if (command.wantsHelp)
    return command;
  if (command.input.empty())
    throw UsageError("build needs an input: a .dll, a .cs file or a project");
  if (command.runs && (command.options.product != Product::Executable || command.output == "-"))
    throw UsageError("--run needs an executable in a file");
  if (!command.runs && !command.programArguments.empty())
    throw UsageError("arguments after -- need --run");
  return command;
}

std::filesystem::path defaultOutput(const BuildCommand &command) {
  const BuildOptions &options = command.options;
  const auto *emission = std::ranges::find_if(emissions, [&](const Emission &candidate) {
    return candidate.product == options.product &&
           (options.product != Product::Listing || candidate.listing == options.listing);
  });
  return options.assembly.stem().concat(emission->extension);
}

std::string helpText() {
  std::string text = "monocc compiles .NET 10 programs to native executables.\n\n"
                     "Usage:\n"
                     "  monocc build INPUT [options] [-- ARGUMENTS]   compile a .dll, a .cs file or a project\n"
                     "  monocc dis FILE.dll                           print an assembly's CIL\n"
                     "  monocc --version\n\n"
                     "Options of build:\n";
  for (const Option &option : buildOptions)
    text += fmt::format("  {:<33}{}\n",
                        fmt::format("{}{}{}", option.name, option.name == "-O" ? "" : " ", option.value), option.help);
  return text;
}

} // namespace monocc
