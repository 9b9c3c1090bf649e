// Hands each view of a report those of the user's settings that it offers, and notices one that none does.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "widgets/view/view.h"

namespace ks {

class SettingsOffer {
 public:
  explicit SettingsOffer(ViewSettings asked) : asked_(std::move(asked)) {}

  void make_to(View& view);
  /// Throws the Error of the first view that refused a setting, unless another took it.
  void require_all_taken() const;

 private:
  ViewSettings asked_;
  /// By setting. Empty once any view has taken it.
  std::map<std::string, std::string> refusals_;
};

}  // namespace ks
