// A drop-down list of a view's choices, which the data may change while it is in use.
#pragma once

#include <QComboBox>
#include <functional>
#include <string>
#include <vector>

namespace ks {

class ChoiceBox : public QComboBox {
 public:
  /// `choose` hears only of the user's choices.
  explicit ChoiceBox(std::function<void(const std::string&)> choose);

  /// With `no_choice`, the list starts with an item of that text, whose value is empty.
  void set_choices(std::vector<std::string> values, const std::string& current,
                   const char* no_choice = nullptr);

 private:
  std::vector<std::string> values_;
  bool is_updating_ = false;
};

}  // namespace ks
