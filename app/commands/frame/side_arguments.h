// FILE [CMP_FILE] and --margin, for the commands that take one file or a Ref and a Cmp.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "app/commands/frame/input_arguments.h"
#include "engine/model/paired_verdict.h"

namespace ks {

struct SideArguments {
  /// Adds the filter and the load options too.
  void add_to(Command& command);
  /// The one file as it is, or the two as Ref and Cmp.
  Dataset load(const std::stop_token& stop) const;
  /// "run.kscope", or "new.json against old.json".
  std::string title() const;

  std::filesystem::path file;
  std::optional<std::filesystem::path> cmp_file;
  std::optional<Margin> margin;
  InputArguments input;
};

}  // namespace ks
