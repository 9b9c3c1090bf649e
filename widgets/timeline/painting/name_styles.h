// The colour and the label of each kernel name, worked out once.
#pragma once

#include <QColor>
#include <QStaticText>
#include <array>
#include <unordered_map>
#include <vector>

#include "engine/model/dispatch_table.h"
#include "widgets/theme/theme.h"

namespace ks {

class NameStyles {
 public:
  /// The palette, and each of its colours in a second shade.
  static constexpr std::size_t color_count = 2 * Theme::palette_size;
  static constexpr int narrowest_label = 38;
  using Colors = std::array<QRgb, color_count>;

  explicit NameStyles(bool by_template = false) : by_template_(by_template) {}

  bool by_template() const { return by_template_; }
  /// In the current theme. `fading` moves them towards the background.
  static Colors colors(double fading = 0);
  std::size_t color_index(const DispatchTable& table, NameId name) {
    return (by_template_ ? template_of(table, name) : index_of(name)) % color_count;
  }
  /// As much of the name as fits `width`, which is at least `narrowest_label`.
  const QStaticText& label(const DispatchTable& table, NameId name, Activity activity, int width);

 private:
  std::size_t template_of(const DispatchTable& table, NameId name);
  QString fitted_text(const std::string& name, Activity activity, int width) const;

  bool by_template_;
  Interner<std::size_t, std::string> templates_;
  std::vector<std::size_t> template_of_name_;
  std::unordered_map<std::uint64_t, QStaticText> labels_;
};

}  // namespace ks
