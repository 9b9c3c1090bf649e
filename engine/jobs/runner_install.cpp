#include "engine/jobs/runner_install.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/process.h"
#include "engine/base/shell_words.h"
#include "engine/base/text.h"

namespace ks {
namespace {

void pack_runner(const std::filesystem::path& archive, const std::stop_token& stop) {
  const std::filesystem::path prefix = program_folder().parent_path();
  Invocation tar{{"tar", "--create", "--gzip", "--dereference", "--file", archive, "--directory", prefix,
                  "bin/kernelscope-runner"}};
  // The last two are the portable download's libraries, and their licences.
  for (const char* part : {"share/kernelscope/gpu", "share/kernelscope/python", "share/kernelscope/workloads",
                           "lib/kernelscope-runner", "share/doc/kernelscope-runner"}) {
    if (exists(prefix / part)) tar.words.emplace_back(part);
  }
  const auto [status, output] = run_to_end(tar, stop);
  if (!status.succeeded())
    throw Error(ErrorKind::failed, fmt::format("cannot pack the runner: {}", trim(output)));
}

}  // namespace

bool can_install_runner(const std::string& via) {
  const auto words = split_shell_words(via);
  return words.size() > 1 && std::filesystem::path(words.front()).filename() == "ssh" &&
         !words.back().ends_with("kernelscope-runner");
}

std::string runner_install_offer(const std::string& via) {
  return fmt::format("To put it there, in ~/{}: {}", installed_runner_folder,
                     join_shell_words({"kernelscope", "install-runner", "--via", via}));
}

void install_runner(const std::string& via, const std::stop_token& stop) {
  if (!can_install_runner(via))
    throw Error(ErrorKind::bad_input, "the runner can only be sent through a prefix such as 'ssh HOST'");
  const TemporaryFolder scratch;
  pack_runner(scratch / "runner.tar.gz", stop);
  Invocation ssh{split_shell_words(via)};
  // A runner that does not start there must not be found later.
  ssh.words.push_back(
      fmt::format("sh -c 'mkdir -p {0}.new && tar -xzf - -C {0}.new && {0}.new/bin/kernelscope-runner "
                  "--version && rm -rf {0} && mv {0}.new {0}"
                  " || {{ rm -rf {0}.new; exit 1; }}'",
                  installed_runner_folder));
  const Descriptor archive(::open((scratch / "runner.tar.gz").c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor log(::open((scratch / "log").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  // In the terminal's group, ssh can ask for a password.
  Process process(ssh, {archive.number(), log.number(), log.number()}, Process::Group::shared);
  std::optional<ExitStatus> status;
  while (!(status = process.wait_for(std::chrono::milliseconds(50)))) {
    if (stop.stop_requested()) throw Cancelled();
  }
  if (status->succeeded()) return;
  throw Error(ErrorKind::unavailable, fmt::format("cannot put the runner behind '{}': {:.400}\nIf it lacks a "
                                                  "library there, do this from the portable download.",
                                                  via, trim(read_file(scratch / "log"))));
}

}  // namespace ks
