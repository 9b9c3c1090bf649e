#include "widgets/view/view.h"

#include "engine/base/escape.h"

namespace ks {

std::string View::markdown() const {
  std::string text;
  for (const std::string& finding : findings()) text += "- " + escape_markdown(finding) + "\n";
  for (const Table& table : tables()) {
    if (!text.empty()) text += "\n";
    if (!table.title.empty()) text += "### " + escape_markdown(table.title) + "\n\n";
    text += to_markdown(table);
  }
  return text;
}

}  // namespace ks
