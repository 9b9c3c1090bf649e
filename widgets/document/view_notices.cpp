#include "widgets/document/view_notices.h"

#include "engine/analysis/compare/evidence.h"
#include "engine/analysis/tables/notices.h"
#include "engine/base/escape.h"

namespace ks {

std::vector<ViewNotice> run_notices(const Document& document) {
  if (document.is_live()) return {{progress_notice(document.data()), false}};
  if (document.data().is_complete()) return {};
  return {{unfinished_notice(document.data())}};
}

std::vector<ViewNotice> export_notices(const Document& document) {
  std::vector<ViewNotice> notices = run_notices(document);
  if (!document.filter().empty()) notices.push_back({filter_notice(document.filter()), false});
  return notices;
}

std::string to_markdown_quotes(const std::vector<ViewNotice>& notices) {
  std::string text;
  for (const auto& [sentence, is_warning] : notices) {
    const char* emphasis = is_warning ? "**" : "";
    text.append("> ").append(emphasis).append(escape_markdown(sentence)).append(emphasis).append("\n\n");
  }
  return text;
}

}  // namespace ks
