#include "widgets/controls/choice_box.h"

#include <QScopedValueRollback>
#include <algorithm>
#include <utility>

#include "engine/analysis/selection/facets.h"
#include "widgets/controls/qt_text.h"

namespace ks {

ChoiceBox::ChoiceBox(std::function<void(const std::string&)> choose) {
  setSizeAdjustPolicy(AdjustToContents);
  setMaximumWidth(220);
  connect(this, &QComboBox::currentIndexChanged, this, [this, choose = std::move(choose)](int index) {
    if (!is_updating_ && index >= 0) choose(values_[index]);
  });
}

void ChoiceBox::set_choices(std::vector<std::string> values, const std::string& current,
                            const char* no_choice) {
  const QScopedValueRollback updating(is_updating_, true);
  if (no_choice != nullptr) values.insert(values.begin(), "");
  // Rebuilding an unchanged list would disturb a user who has it open during a run.
  if (values != values_) {
    values_ = std::move(values);
    clear();
    for (const std::string& value : values_) {
      addItem(value.empty() ? QString(no_choice) : elide_text(display_size(value), font(), 480));
      setItemData(count() - 1, plain_tooltip(itemText(count() - 1).contains("…") ? value : ""),
                  Qt::ToolTipRole);
    }
  }
  const auto found = std::ranges::find(values_, current);
  const int index = found == values_.end() ? -1 : static_cast<int>(found - values_.begin());
  if (index != currentIndex()) setCurrentIndex(index);
  setEnabled(values_.size() > 1);
}

}  // namespace ks
