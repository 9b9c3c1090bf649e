// What every view, export and report says about a document before anything else.
#pragma once

#include <string>
#include <vector>

#include "widgets/document/document.h"

namespace ks {

struct ViewNotice {
  std::string text;
  /// Whether it limits what the results prove.
  bool is_warning = true;

  bool operator==(const ViewNotice&) const = default;
};

/// That the run is unfinished, or in progress.
std::vector<ViewNotice> run_notices(const Document& document);
/// The same and the filter, for output that is read without the window's filter box.
std::vector<ViewNotice> export_notices(const Document& document);

/// A block quote for each, and a blank line after it.
std::string to_markdown_quotes(const std::vector<ViewNotice>& notices);

}  // namespace ks
