#include "engine/runner/program_host.h"

#include <elf.h>
#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/process.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/protocol/wire.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// Other files on a command line may be ones that the program writes.
std::optional<fs::path> code_named_by(const std::string& word, bool is_first) {
  std::error_code absent;
  if (is_first) return find_program(word);
  if (word.find('/') != std::string::npos && find_program(word)) return fs::absolute(word);
  const bool is_script = word.ends_with(".py") || word.ends_with(".sh");
  return is_script && fs::is_regular_file(word, absent) ? std::optional(fs::absolute(word)) : std::nullopt;
}

/// ldd prints "NAME => PATH (ADDRESS)". The system's libraries are left out.
std::vector<std::string> own_libraries_of(const fs::path& program) {
  std::vector<std::string> libraries;
  if (!find_program("ldd")) return libraries;
  const std::string listing = run_to_end({{"ldd", program}}).output;
  for (const auto line : split(listing, '\n')) {
    const auto arrow = line.find("=> /");
    if (arrow == std::string_view::npos) continue;
    const auto path = line.substr(arrow + 3, line.rfind(" (") - arrow - 3);
    if (!path.starts_with("/lib") && !path.starts_with("/usr/lib")) libraries.emplace_back(path);
  }
  return libraries;
}

/// By the symbols in the program, since asking an unknown program for its help would run it.
protocol::Framework framework_of(std::string_view image) {
  const auto holds = [&](const char* mark) { return image.find(mark) != std::string_view::npos; };
  if (holds("libnvbench.so") || holds("N7nvbench")) return protocol::Framework::nvbench;
  if (holds("libbenchmark.so") || holds("N9benchmark8internal")) return protocol::Framework::google_benchmark;
  return protocol::Framework::unknown;
}

std::string with_output_path(std::string word, const std::string& path) {
  const std::string_view mark = protocol::output_mark;
  for (auto at = word.find(mark); at != std::string::npos; at = word.find(mark, at + path.size()))
    word.replace(at, mark.size(), path);
  return word;
}

}  // namespace

protocol::Inspected ProgramHost::inspect(const protocol::Inspect& request) {
  if (std::error_code gone; !request.folder.empty()) fs::current_path(request.folder, gone);
  if (request.words.empty() || !find_program(request.words.front())) {
    throw Error(ErrorKind::bad_input,
                fmt::format("there is no program '{}'. One in the current folder needs ./ before its name",
                            request.words.empty() ? "" : request.words.front()));
  }
  protocol::Inspected found;
  for (std::uint32_t i = 0; i < request.words.size(); ++i) {
    const auto file = code_named_by(request.words[i], i == 0);
    if (!file) continue;
    found.files.push_back(*file);
    const std::string image = read_file(*file);
    if (!image.starts_with(ELFMAG)) continue;
    std::ranges::move(own_libraries_of(*file), std::back_inserter(found.files));
    if (found.framework != protocol::Framework::unknown) continue;
    found.framework = framework_of(image);
    found.program_word = i;
  }
  return found;
}

protocol::Executed ProgramHost::execute(const protocol::Execute& request, const std::stop_token& stop) {
  const TemporaryFolder folder;
  Invocation command;
  for (const std::string& word : request.words)
    command.words.push_back(with_output_path(word, folder / "results"));
  const auto create = [&](const char* name) {
    return Descriptor(::open((folder / name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  };
  std::optional<ExitStatus> status;
  {
    Process program(command, {create("in").number(), create("out").number(), create("err").number()},
                    Process::Group::own);
    for (const Stopwatch running; !status && running.seconds() < request.timeout_s;) {
      if (stop.stop_requested()) throw Cancelled();
      status = program.wait_for(std::chrono::milliseconds(20));
    }
  }

  protocol::Executed executed;
  for (const std::string& file : request.files) executed.digests[file] = files_.look_at(file).digest;
  const fs::path results = folder / (command.words == request.words ? "out" : "results");
  // The reply escapes the text, and must still fit a line.
  constexpr std::size_t most_bytes = protocol::max_line_bytes / 2;
  if (!status) {
    executed.failure =
        fmt::format("did not end in {:g} s; if it is just slow, raise --timeout", request.timeout_s);
  } else if (!status->succeeded()) {
    executed.failure = status->text();
  } else if (!fs::is_regular_file(results)) {
    executed.failure = fmt::format("wrote no file at {}", protocol::output_mark);
  } else if (fs::file_size(results) > most_bytes) {
    executed.failure = fmt::format("wrote more than the limit of {} MiB", most_bytes >> 20U);
  } else {
    executed.output = read_file(results);
    return executed;
  }
  constexpr std::size_t shown = 400;
  const std::string errors = read_file(folder / "err");
  if (!trim(errors).empty())
    executed.failure += fmt::format(". It last printed: {}",
                                    trim(errors.substr(errors.size() - std::min(shown, errors.size()))));
  return executed;
}

}  // namespace ks
