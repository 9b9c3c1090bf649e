// The panel that an empty view shows: what data it needs, and the buttons that get it.
#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "widgets/view/view.h"

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace ks {

/// It is not connected.
QPushButton* make_remedy_button(Remedy remedy);

class EmptyState : public QWidget {
  Q_OBJECT

 public:
  explicit EmptyState(QWidget* parent = nullptr);

  /// The message is plain text. The buttons' object names are "remedy_open_file" and so on.
  void set_message(const std::string& message, const std::vector<Remedy>& remedies);

 signals:
  void remedy_requested(ks::Remedy remedy);

 private:
  QLabel* message_;
  QHBoxLayout* buttons_;
  std::vector<Remedy> remedies_;
};

}  // namespace ks
