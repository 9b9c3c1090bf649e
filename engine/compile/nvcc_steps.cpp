#include "engine/compile/nvcc_steps.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <future>
#include <utility>

#include "engine/base/digest.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/compile/compiler_inputs.h"

namespace ks {
namespace {

constexpr std::string_view makes_module_id = " --gen_module_id_file ";
constexpr std::string_view compiles_cxx = " -c -x c++ ";
constexpr std::string_view device_code_mark = "# KernelScope: the device code goes here\n";

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string replaced_all(std::string text, std::string_view old_part, std::string_view new_part) {
  for (auto at = text.find(old_part); at != std::string::npos; at = text.find(old_part, at + new_part.size()))
    text.replace(at, old_part.size(), new_part);
  return text;
}

bool records_line_numbers(std::string_view command) {
  return std::ranges::any_of(split_words(command), [](std::string_view word) {
    return word.starts_with("-g") || word.starts_with("-fsanitize") || word.starts_with("-fprofile") ||
           word == "--coverage" || mentions(word, "line-info") || mentions(word, "lineinfo") ||
           word.ends_with("-debug");
  });
}

/// The host compiler only passes these lines on to the assembler. With a mark in their place, what it makes
/// is the same for any device code. Returns them as assembly, or nothing if the file has another form.
std::optional<std::string> take_device_code(const std::string& fatbin_source) {
  std::string rest;
  std::string assembly;
  bool is_past_data = false;
  const std::string text = read_file(fatbin_source);
  for (const auto line : split(text, '\n')) {
    if (line.starts_with("\".quad ") && line.ends_with("\\n\"")) {
      if (is_past_data) return std::nullopt;
      if (assembly.empty()) rest += fmt::format("\"{}\\n\"\n", trim(device_code_mark));
      assembly.append(line.substr(1, line.size() - 4)) += '\n';
      continue;
    }
    is_past_data = !assembly.empty();
    const auto size = line.starts_with("extern const") ? line.find("fatbinData[") : std::string_view::npos;
    rest.append(line.substr(0, size)).append(size == std::string_view::npos ? "\n" : "fatbinData[];\n");
  }
  if (assembly.empty()) return std::nullopt;
  write_file(fatbin_source, rest);
  return assembly;
}

}  // namespace

std::optional<NvccSteps> NvccSteps::plan(const Invocation& nvcc, const std::filesystem::path& scratch,
                                         std::string compilers, const std::stop_token& stop) {
  Invocation dry_run = nvcc;
  dry_run.words.insert(dry_run.words.end(), {"-dryrun", "--keep", "--keep-dir", scratch});
  const auto [status, output] = run_to_end(dry_run, stop);
  if (!status.succeeded()) return std::nullopt;
  NvccSteps steps;
  steps.scratch_ = scratch;
  steps.compilers_ = std::move(compilers);
  steps.environment_ = nvcc.environment;
  for (const auto line : split(output, '\n')) {
    if (line.empty() || line.starts_with("nvcc warning")) continue;
    if (!line.starts_with("#$ ")) return std::nullopt;
    const std::string command(line.substr(3));
    if (const auto equals = command.find('='); equals < command.find(' ')) {
      steps.environment_[command.substr(0, equals)] = command.substr(equals + 1);
    } else if (!steps.take_command(std::string(trim(command)))) {
      return std::nullopt;
    }
  }
  const bool is_whole =
      !steps.host_preprocessor_.empty() && !steps.device_preprocessor_.empty() &&
      steps.device_steps_.size() == 3 && !steps.host_compiler_.empty() &&
      mentions(steps.cudafe_, steps.file("module_id")) &&
      mentions(steps.device_steps_.front(), steps.file("module_id")) &&
      mentions(steps.cudafe_, makes_module_id) != mentions(steps.device_steps_.front(), makes_module_id);
  return is_whole ? std::optional(std::move(steps)) : std::nullopt;
}

bool NvccSteps::take_command(const std::string& command) {
  const auto writes = [&](const char* suffix) {
    return command.ends_with(fmt::format("-o \"{}\"", file(suffix)));
  };
  const auto take_once = [&](std::string& step) { return std::exchange(step, command).empty(); };
  if (records_line_numbers(command)) lines_ = LineNumbers::kept;
  // Such as "-- Filter Dependencies --", which nvcc does by itself, or a second source.
  if (command.starts_with("--") || (!host_compiler_.empty() && mentions(command, " -E "))) return false;
  if (!host_compiler_.empty()) {
    link_steps_.push_back(command);
    return true;
  }
  // Ahead of a device link, nvcc clears a file that our fresh folder does not hold.
  if (command == "rm " + scratch_ + "/module_dlink.reg.c") return true;
  if (writes("cpp4.ii")) return take_once(host_preprocessor_);
  if (writes("cpp1.ii")) return take_once(device_preprocessor_);
  if (command.starts_with("cudafe++ ")) return take_once(cudafe_);
  if (mentions(command, compiles_cxx) && mentions(command, fmt::format("\"{}\" -o ", file("cudafe1.cpp"))))
    return !mentions(command, " -flto") && take_once(host_compiler_);
  static constexpr std::array<std::string_view, 3> device_programs{"cicc", "ptxas", "fatbinary"};
  const std::size_t position = device_steps_.size();
  device_steps_.push_back(command);
  return position < device_programs.size() &&
         mentions(split(command, ' ').front(), device_programs[position]);
}

CapturedOutput NvccSteps::run(const std::vector<std::string>& commands, const std::stop_token& stop) const {
  CapturedOutput all;
  for (const std::string& command : commands) {
    if (!all.status.succeeded()) break;
    // nvcc gives each to a shell too.
    const auto [status, output] = run_to_end({{"nice", "sh", "-c", command}, environment_}, stop);
    all = {status, all.output + output};
  }
  return all;
}

CapturedOutput NvccSteps::run_side_by_side(const std::vector<std::string>& one,
                                           const std::vector<std::string>& other,
                                           const std::stop_token& stop) const {
  auto other_result = std::async(std::launch::async, [&] { return run(other, stop); });
  CapturedOutput first = run(one, stop);
  const CapturedOutput second = other_result.get();
  // Both would report the same error.
  if (!first.status.succeeded()) return first;
  return {second.status, first.output + second.output};
}

CapturedOutput NvccSteps::preprocess(const std::stop_token& stop) const {
  return run_side_by_side({fmt::format("{} -MD -MF {}", host_preprocessor_, file("host.d"))},
                          {fmt::format("{} -MD -MF {}", device_preprocessor_, file("device.d"))}, stop);
}

std::vector<std::string> NvccSteps::preprocessed_files() const {
  return dependencies_in(read_file(file("host.d")) + "\n" + read_file(file("device.d")));
}

std::string NvccSteps::preprocessed_digest() const {
  return token_digest(read_file(file("cpp4.ii")), scratch_, lines_) +
         token_digest(read_file(file("cpp1.ii")), scratch_, lines_);
}

/// One front end makes up the module's id, and the other waits to read it. Here each makes up its own, and
/// the one that should have read it runs again if the two differ.
CapturedOutput NvccSteps::run_front_ends(const std::stop_token& stop) const {
  const bool device_reads_id = mentions(cudafe_, makes_module_id);
  const std::vector<std::string> host_steps{cudafe_};
  const auto& reader = device_reads_id ? device_steps_ : host_steps;
  auto guesser = reader;
  guesser.front() =
      replaced_all(replaced_all(guesser.front(), file("module_id"), file("guessed_id")),
                   " --module_id_file_name ", fmt::format("{}--module_id_file_name ", makes_module_id));
  CapturedOutput result = run_side_by_side(device_reads_id ? host_steps : guesser,
                                           device_reads_id ? guesser : device_steps_, stop);
  if (!result.status.succeeded() || read_file(file("module_id")) == read_file(file("guessed_id")))
    return result;
  return run(reader, stop);
}

std::optional<CapturedOutput> NvccSteps::compile_host_code(const CacheStore& store,
                                                           const std::stop_token& stop) const {
  const auto device_code = take_device_code(file("fatbin.c"));
  if (!device_code) return std::nullopt;
  const std::string reads_source = host_compiler_.substr(0, host_compiler_.rfind(" -o "));
  const auto stopping_at = [&](const char* option, const char* suffix) {
    return fmt::format("{} -o {}",
                       replaced_all(reads_source, compiles_cxx, fmt::format(" {} -x c++ ", option)),
                       file(suffix));
  };
  CapturedOutput result = run({stopping_at("-E", "host.ii")}, stop);
  if (!result.status.succeeded()) return result;
  const std::string key = digest_of(compilers_ + replaced_all(reads_source, scratch_, "") +
                                    token_digest(read_file(file("host.ii")), scratch_, lines_));
  auto kept = store.find_file(key);
  if (!kept) {
    result = run({stopping_at("-S", "host.s")}, stop);
    if (!result.status.succeeded()) return result;
    kept = store.keep_file(file("host.s"), ".s");
    store.index_file(key, *kept);
  }
  std::string assembly = read_file(*kept);
  const auto mark = assembly.find(device_code_mark);
  if (mark == std::string::npos || mark != assembly.rfind(device_code_mark)) return std::nullopt;
  write_file(file("whole.s"), assembly.replace(mark, device_code_mark.size(), *device_code));
  const std::string assembles = replaced_all(replaced_all(host_compiler_, compiles_cxx, " -c -x assembler "),
                                             file("cudafe1.cpp"), file("whole.s"));
  return run({assembles}, stop).status.succeeded() ? std::optional(result) : std::nullopt;
}

std::optional<CapturedOutput> NvccSteps::finish(const CacheStore& store, const std::stop_token& stop) const {
  const CapturedOutput front_ends = run_front_ends(stop);
  if (!front_ends.status.succeeded()) return front_ends;
  auto host = compile_host_code(store, stop);
  if (!host || !host->status.succeeded()) return host;
  const CapturedOutput link = run(link_steps_, stop);
  return CapturedOutput{link.status, front_ends.output + host->output + link.output};
}

}  // namespace ks
