// A runner process, on this machine or behind a prefix such as ssh, and the messages to and from it.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "engine/base/descriptor.h"
#include "engine/base/process.h"
#include "engine/base/stopwatch.h"
#include "engine/protocol/wire.h"

namespace ks {

/// The runner died, fell silent or sent nonsense. The message reads on from "the runner ".
class LinkLost : public std::runtime_error {
 public:
  /// Heartbeats go on even while a kernel hangs, so silence is never the workload's fault.
  enum class Cause { death, silence };

  explicit LinkLost(const std::string& message, Cause cause = Cause::death)
      : std::runtime_error(message), cause_(cause) {}
  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

/// "the runner behind 'ssh gpu1' exited with status 255".
std::string runner_lost_text(const std::string& via, const LinkLost& lost);

class RunnerLink {
 public:
  static constexpr std::chrono::milliseconds usual_patience{20};

  /// The link is lost after `timeout_s` without a message.
  RunnerLink(const std::string& via, double timeout_s);
  /// Hangs up, which ends the runner; kills it if that takes long.
  ~RunnerLink();

  /// Never waits: what the pipe has no room for goes with a later receive().
  void send(const protocol::Request& request);
  /// The next reply other than a heartbeat, or nothing if none comes in time. Throws LinkLost, or
  /// an Error for a Failure, another protocol version or a second runner.
  std::optional<protocol::Reply> receive(std::chrono::milliseconds patience = usual_patience);
  /// Waits for a reply of this type, and drops any other. Throws Cancelled too.
  template <class Wanted>
  Wanted await(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (auto reply = receive(); reply && std::holds_alternative<Wanted>(*reply))
        return std::get<Wanted>(std::move(*reply));
    }
    throw Cancelled();
  }
  /// Asks for the devices and waits for them.
  protocol::Devices probe(std::optional<BackendKind> backend, const std::stop_token& stop);

  /// What the runner, its workloads or the prefix have printed since the last call, in whole lines.
  std::string take_printed();

 private:
  void start(const std::string& runner);
  /// Starts the runner that install_runner() would have put there, if the shell found none. True if it did.
  bool try_installed_runner(const std::optional<ExitStatus>& status);
  void write_unsent();
  void exchange_bytes(std::chrono::milliseconds patience = usual_patience);
  std::optional<protocol::Reply> next_reply();
  void require_one_runner(const protocol::Heartbeat& beat);
  [[noreturn]] void lose(const std::string& what, LinkLost::Cause cause = LinkLost::Cause::death);

  Pipe requests_;
  Pipe replies_;
  Pipe errors_;
  std::string via_;
  std::unique_ptr<Process> process_;
  /// All that was sent before the runner was first heard, while another runner could yet be tried.
  std::optional<std::string> sent_unheard_;
  double timeout_s_;
  std::optional<std::uint64_t> runner_;
  Stopwatch since_heard_;
  std::string unsent_;
  protocol::LineSplitter lines_;
  std::string printed_;
  std::string last_printed_;
};

/// A runner that has started and found its devices, which can take seconds, or a batch queue's patience.
struct ReadyRunner {
  ReadyRunner(const std::string& via, double timeout_s, std::optional<BackendKind> backend,
              const std::stop_token& stop)
      : link(via, timeout_s), offer(link.probe(backend, stop)) {}

  RunnerLink link;
  protocol::Devices offer;
};

}  // namespace ks
