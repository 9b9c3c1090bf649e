// The bar above the diff chart.
#pragma once

#include <QWidget>
#include <cstdint>

#include "widgets/diff/diff_content.h"

class QComboBox;
class QLineEdit;
class QPushButton;

namespace ks {

/// Which rows the table lists.
enum class RowChoice : std::uint8_t { all, changed, unsure, no_verdict };

/// From ViewSettings::rows. Any other text is all rows.
RowChoice row_choice_of(const ViewSettings& settings);
bool is_chosen(const ComparedRow& row, RowChoice choice);

/// The button shows only for a run that can be taken up again, and works only between runs.
enum class Refinement : std::uint8_t { hidden, disabled, ready };

class DiffControls : public QWidget {
  Q_OBJECT

 public:
  explicit DiffControls(QWidget* parent = nullptr);

  void show_content(const DiffContent& content);
  void offer_refinement(Refinement state);
  /// Also drops a margin that is half typed.
  void show_settings(const ViewSettings& settings);

 signals:
  /// Empty for the margin that the data records.
  void margin_chosen(const std::optional<ks::Margin>& margin);
  void heat_axes_chosen(const std::string& x, const std::string& y);
  /// As ViewSettings::rows has it.
  void rows_chosen(const std::string& rows);
  void copy_requested();
  void refinement_requested();

 private:
  void read_margin();
  void read_heat_axes(const QComboBox* changed);

  QLineEdit* margin_;
  QComboBox* heat_x_;
  QComboBox* heat_y_;
  QComboBox* rows_;
  QPushButton* refine_;
  Margin shown_margin_;
  std::string shown_x_;
  std::string shown_y_;
};

}  // namespace ks
