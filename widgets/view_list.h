// Every view, by the name that `export --view` takes, in the order of the window's tabs.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "widgets/view/view.h"

namespace ks {

struct ViewEntry {
  std::string_view name;
  std::string_view title;
  std::unique_ptr<View> (*create)(Document& document);
};

std::span<const ViewEntry> view_list();
/// Throws an Error that lists the names.
const ViewEntry& find_view(std::string_view name);
/// The name of the view that suits this data.
std::string_view best_view_name(const Dataset& data);
/// The document's current view, or else the one that suits its data.
std::string_view leading_view_name(const Document& document);

}  // namespace ks
