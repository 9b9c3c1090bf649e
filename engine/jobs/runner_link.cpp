#include "engine/jobs/runner_link.h"

#include <fmt/format.h>
#include <poll.h>

#include <array>
#include <csignal>

#include "engine/base/environment.h"
#include "engine/base/locations.h"
#include "engine/base/shell_words.h"
#include "engine/base/text.h"
#include "engine/jobs/runner_install.h"

namespace ks {
namespace {

/// ssh hands its words to a shell while srun and docker do not, so the runner gets no arguments, and
/// its name needs no quotes. Everything else travels in messages.
Invocation runner_command(const std::string& via, const std::string& runner) {
  const std::string name = "kernelscope-runner";
  Invocation command{split_shell_words(via)};
  if (command.words.empty()) return {{program_folder() / name}};
  if (!command.words.back().ends_with(name)) command.words.push_back(runner);
  // srun passes PATH on, so a shared file system needs no installation on the nodes.
  command.environment["PATH"] =
      fmt::format("{}:{}", program_folder().string(), environment_value("PATH").value_or("/usr/bin:/bin"));
  return command;
}

/// A shell's exit status.
constexpr int command_not_found = 127;

void keep_end(std::string& text, std::size_t size) {
  if (text.size() > size) text.erase(0, text.size() - size);
}

}  // namespace

std::string runner_lost_text(const std::string& via, const LinkLost& lost) {
  return fmt::format("the runner{} {}", via.empty() ? "" : " behind '" + via + "'", lost.what());
}

RunnerLink::RunnerLink(const std::string& via, double timeout_s) : via_(via), timeout_s_(timeout_s) {
  if (can_install_runner(via)) sent_unheard_.emplace();
  start("kernelscope-runner");
}

// The process stays in the terminal's group, where ssh can ask for a password.
void RunnerLink::start(const std::string& runner) {
  process_ = std::make_unique<Process>(
      runner_command(via_, runner),
      Process::Streams{requests_.reader.number(), replies_.writer.number(), errors_.writer.number()},
      Process::Group::shared);
  requests_.reader.close();
  replies_.writer.close();
  errors_.writer.close();
  requests_.writer.make_nonblocking();
}

bool RunnerLink::try_installed_runner(const std::optional<ExitStatus>& status) {
  if (runner_ || !sent_unheard_ || !status || status->code != command_not_found) return false;
  unsent_ = *sent_unheard_;
  sent_unheard_.reset();
  printed_.clear();
  for (Pipe* pipe : {&requests_, &replies_, &errors_}) *pipe = Pipe();
  start(std::string(installed_runner_folder) + "/bin/kernelscope-runner");
  return true;
}

RunnerLink::~RunnerLink() {
  requests_.writer.close();
  replies_.reader.close();
  if (process_->wait_for(std::chrono::milliseconds(1000))) return;
  const std::vector<pid_t> children = descendants_of(process_->id());
  // Unlike SIGKILL, this lets srun give its allocation back.
  process_->send_signal(SIGTERM);
  process_->wait_for(std::chrono::milliseconds(500));
  for (const pid_t child : children) ::kill(child, SIGKILL);
}

void RunnerLink::send(const protocol::Request& request) {
  unsent_ += protocol::encode(request);
  if (sent_unheard_ && !runner_) *sent_unheard_ += protocol::encode(request);
  write_unsent();
}

std::optional<protocol::Reply> RunnerLink::receive(std::chrono::milliseconds patience) {
  if (auto reply = next_reply()) return reply;
  if (!replies_.reader.is_open()) {
    const auto status = process_->wait_for(std::chrono::milliseconds(1000));
    exchange_bytes();
    if (try_installed_runner(status)) return std::nullopt;
    if (!runner_ && status && status->code == command_not_found && can_install_runner(via_))
      throw LinkLost("is not installed. " + runner_install_offer(via_));
    lose(status ? status->text() : "closed the connection");
  }
  exchange_bytes(patience);
  auto reply = next_reply();
  if (since_heard_.seconds() > timeout_s_)
    lose(fmt::format("was silent for {:g} s (see --timeout)", timeout_s_), LinkLost::Cause::silence);
  return reply;
}

protocol::Devices RunnerLink::probe(std::optional<BackendKind> backend, const std::stop_token& stop) {
  send(protocol::Probe{backend});
  return await<protocol::Devices>(stop);
}

std::string RunnerLink::take_printed() {
  const auto end = printed_.rfind('\n');
  if (end == std::string::npos) return {};
  std::string lines = printed_.substr(0, end);
  printed_.erase(0, end + 1);
  last_printed_ = lines + "\n";
  return lines;
}

void RunnerLink::write_unsent() {
  unsent_.erase(0, requests_.writer.write_some(unsent_));
}

void RunnerLink::exchange_bytes(std::chrono::milliseconds patience) {
  std::array<pollfd, 3> waiting{{{unsent_.empty() ? -1 : requests_.writer.number(), POLLOUT, 0},
                                 {replies_.reader.number(), POLLIN, 0},
                                 {errors_.reader.number(), POLLIN, 0}}};
  if (::poll(waiting.data(), waiting.size(), static_cast<int>(patience.count())) <= 0) return;
  if (waiting[0].revents != 0) write_unsent();
  if (waiting[1].revents != 0) replies_.reader.read_into(lines_.buffer());
  if (waiting[2].revents != 0) errors_.reader.read_into(printed_);
  keep_end(printed_, 4000);
}

std::optional<protocol::Reply> RunnerLink::next_reply() {
  std::optional<protocol::Reply> reply;
  try {
    while (!reply || std::holds_alternative<protocol::Heartbeat>(*reply)) {
      const auto line = lines_.next_line();
      if (!line) return std::nullopt;
      reply = protocol::decode_reply(*line);
      if (reply) {
        since_heard_.restart();
        if (const auto* beat = std::get_if<protocol::Heartbeat>(&*reply)) require_one_runner(*beat);
      } else {
        printed_ += *line + "\n";
      }
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::failed) throw;
    lose(fmt::format("cannot be understood: {}", error.what()));
  }
  if (const auto* failure = std::get_if<protocol::Failure>(&*reply))
    throw Error(failure->kind, failure->message);
  return reply;
}

void RunnerLink::require_one_runner(const protocol::Heartbeat& beat) {
  if (std::exchange(runner_, beat.runner).value_or(beat.runner) == beat.runner) return;
  throw Error(ErrorKind::bad_input,
              "the --via prefix starts more than one runner on one connection, as srun does inside an "
              "allocation. Give it --ntasks=1, and repeat --via to use several devices");
}

void RunnerLink::lose(const std::string& what, LinkLost::Cause cause) {
  std::string words = last_printed_ + printed_;
  keep_end(words, 400);
  throw LinkLost(trim(words).empty() ? what : fmt::format("{}. It last printed: {}", what, trim(words)),
                 cause);
}

}  // namespace ks
