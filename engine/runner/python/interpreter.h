// The user's Python interpreter, running engine/python, and the requests that it answers.
#pragma once

#include <nlohmann/json.hpp>
#include <stop_token>

#include "engine/base/descriptor.h"
#include "engine/base/process.h"
#include "engine/gpu/backend.h"
#include "engine/protocol/wire.h"

namespace ks {

/// Samples are taken in the interpreter's process. Steps are kept back until an answer is needed, so that a
/// batch of rounds costs one exchange.
class Interpreter final : public Sampler {
 public:
  /// $KERNELSCOPE_PYTHON, or else python3 on PATH. Throws an `unavailable` Error if there is none.
  Interpreter();

  /// The reply has "error" if Python raised one. Throws std::runtime_error if the interpreter has died.
  nlohmann::json ask(const char* method, nlohmann::json arguments, const std::stop_token& stop = {});
  /// The same, but throws NoTime for an error.
  nlohmann::json require(const char* method, nlohmann::json arguments);
  void queue(const char* step, int instance = 0) { steps_.emplace_back(step, instance); }
  /// Does the queued steps.
  std::vector<Sample> run_steps();
  /// For each build, the user's files that it had imported at the last reply.
  const std::vector<std::vector<std::string>>& files() const { return files_; }

  void flush_cache() override { queue("flush"); }
  void wait() override;
  void begin_sample(bool is_gated) override { queue(is_gated ? "begin_gated" : "begin"); }
  void end_sample() override { queue("end"); }
  void begin_trace() override { queue("trace"); }
  void begin_counting() override { queue("count"); }
  std::vector<Sample> collect_samples() override;

 private:
  Pipe requests_;
  Pipe replies_;
  Process process_;
  protocol::LineSplitter lines_;
  std::vector<std::pair<const char*, int>> steps_;
  std::vector<std::vector<std::string>> files_;
};

}  // namespace ks
