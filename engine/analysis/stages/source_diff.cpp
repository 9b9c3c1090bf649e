#include "engine/analysis/stages/source_diff.h"

#include <dtl/dtl.hpp>
#include <sstream>

#include "engine/base/text.h"

namespace ks {

SourceDiff diff_sources(const std::string& path, std::string_view before, std::string_view after) {
  const auto lines_of = [](std::string_view text) {
    const auto lines = split(text, '\n');
    return std::vector<std::string>(lines.begin(), lines.end() - (lines.back().empty() ? 1 : 0));
  };
  dtl::Diff<std::string> diff(lines_of(before), lines_of(after));
  diff.onHuge();
  diff.compose();
  diff.composeUnifiedHunks();
  std::ostringstream text;
  text << "--- " << path << "\n+++ " << path << "\n";
  diff.printUnifiedFormat(text);
  SourceDiff result{text.str()};
  for (const auto& edit : diff.getSes().getSequence()) {
    result.added += edit.second.type == dtl::SES_ADD ? 1 : 0;
    result.removed += edit.second.type == dtl::SES_DELETE ? 1 : 0;
  }
  return result;
}

}  // namespace ks
