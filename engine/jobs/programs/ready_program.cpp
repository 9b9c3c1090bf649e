#include "engine/jobs/programs/ready_program.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/shell_words.h"
#include "engine/import/load.h"
#include "engine/model/seal.h"

namespace ks {
namespace {

std::vector<RowKey> keys_of(const Dataset& data) {
  std::map<std::string, int> seen;
  std::vector<RowKey> keys;
  keys.reserve(data.measurements.size());
  for (const Measurement& row : data.measurements) {
    const std::string name = row.benchmark + "\n" + row.axes.key();
    keys.emplace_back(name, seen[name]++);
  }
  return keys;
}

}  // namespace

ReadyProgram::ReadyProgram(const BuildSpec& spec, Build sealed, const RunRequest& request, RunnerLink& link,
                           const std::stop_token& stop)
    : link_(link), timeout_s_(request.timeout_s), build_(std::move(sealed)) {
  std::vector<std::string> command = spec.command;
  build_.command = command;
  build_.name = join_shell_words(command);
  link_.send(protocol::Inspect{command, request.folder});
  const auto program = link_.await<protocol::Inspected>(stop);
  files_ = program.files;
  std::string help;
  if (program.framework == protocol::Framework::nvbench && program.program_word < command.size()) {
    std::vector<std::string> words(command.begin(), command.begin() + program.program_word + 1);
    words.emplace_back("--help");
    help = execute(words, stop).output;
    std::vector<std::string> axes;
    for (const std::string& axis : request.axes) axes.insert(axes.end(), {"-a", axis});
    command.insert(command.begin() + program.program_word + 1, axes.begin(), axes.end());
  } else if (!request.axes.empty()) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format(
            "-a is passed only to nvbench programs, and {} is none; put its own options in the command",
            command.front()));
  }
  framework_ = make_framework(std::move(command), program, help);
}

const Dataset& ReadyProgram::survey(const std::stop_token& stop) {
  std::tie(surveyed_, selectors_) = run(framework_->command_for({}, std::nullopt), stop);
  keys_ = keys_of(surveyed_);
  for (std::size_t i = 0; i < keys_.size(); ++i) positions_[keys_[i]] = i;
  if (selectors_.size() != keys_.size()) selectors_.clear();
  return surveyed_;
}

std::map<RowKey, double> ReadyProgram::time_rows(const std::set<RowKey>& rows, const std::stop_token& stop) {
  std::vector<RowSelector> wanted;
  double longest_s = 0;
  for (const auto& [key, position] : positions_) {
    if (!selectors_.empty() && !rows.contains(key)) continue;
    if (!selectors_.empty()) wanted.push_back(selectors_[position]);
    longest_s = std::max(longest_s, surveyed_.measurements[position].time_s.value_or(0));
  }
  if (wanted.size() == keys_.size()) wanted.clear();
  const Dataset data = run(framework_->command_for(wanted, longest_s), stop).first;
  const auto keys = keys_of(data);
  std::map<RowKey, double> times_s;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (find(keys[i]) == nullptr)
      throw ProgramFault("changed its rows between rounds: it added " +
                         configuration_label(data.measurements[i]));
    times_s[keys[i]] = data.measurements[i].time_s.value_or(0);
  }
  for (const RowKey& key : wanted.empty() ? keys_ : std::vector(rows.begin(), rows.end())) {
    if (find(key) != nullptr && !times_s.contains(key))
      throw ProgramFault("changed its rows between rounds: it left out " + configuration_label(*find(key)));
  }
  return times_s;
}

const Measurement* ReadyProgram::find(const RowKey& key) const {
  const auto position = positions_.find(key);
  return position == positions_.end() ? nullptr : &surveyed_.measurements[position->second];
}

protocol::Executed ReadyProgram::execute(std::vector<std::string> words, const std::stop_token& stop) {
  link_.send(protocol::Execute{std::move(words), files_, timeout_s_});
  auto executed = link_.await<protocol::Executed>(stop);
  extend_seal(build_, {.inputs = executed.digests});
  return executed;
}

std::pair<Dataset, std::vector<RowSelector>> ReadyProgram::run(const std::vector<std::string>& words,
                                                               const std::stop_token& stop) {
  protocol::Executed executed = execute(words, stop);
  if (!executed.failure.empty()) throw ProgramFault(executed.failure);
  ProgramOutput output = framework_->read(std::move(executed.output));
  Dataset data;
  try {
    data = load_text(std::move(output.text), display_label(build_.label) + "'s output", {.stop = stop});
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    throw ProgramFault(fmt::format("gave no results that can be read ({})", error.what()));
  }
  const auto is_plain_time = [](const Measurement& row) { return row.build.empty() && row.time_s > 0.0; };
  if (data.measurements.empty() || !std::ranges::all_of(data.measurements, is_plain_time))
    throw ProgramFault("must give one time for each row, and not a trace, a comparison or rates alone");
  return {std::move(data), std::move(output.selectors)};
}

}  // namespace ks
