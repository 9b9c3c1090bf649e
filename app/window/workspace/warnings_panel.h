// What was skipped, assumed or doubted, line by line, with the options that a second reading takes.
#pragma once

#include <QWidget>

#include "app/window/common/notice_area.h"
#include "app/window/files/session.h"

class QComboBox;
class QLineEdit;

namespace ks {

class TableView;

class WarningsPanel : public QWidget {
  Q_OBJECT

 public:
  explicit WarningsPanel(Session& session, QWidget* parent = nullptr);

 signals:
  void reload_requested(const ks::LoadOptions& options);
  void failed(const QString& message);

 private:
  QWidget* make_options();
  void show_warnings();
  void show_options();
  void request_reload();

  Session& session_;
  TableView* list_;
  QWidget* options_ = nullptr;
  QComboBox* unit_ = nullptr;
  QLineEdit* from_ = nullptr;
  QLineEdit* to_ = nullptr;
};

inline constexpr const char* warnings_topic = "warnings";

/// The first of one or more warnings, with a button that leads to them all.
Notice warnings_notice(const std::vector<Warning>& warnings, const std::function<void()>& show_all);

}  // namespace ks
