// Questions and file choosers. Each returns at once and calls back, so no event loop is ever nested.
#pragma once

#include <QString>
#include <QStringList>
#include <filesystem>
#include <functional>
#include <vector>

class QDialog;
class QDialogButtonBox;
class QPushButton;
class QVBoxLayout;
class QWidget;

namespace ks {

using PathChosen = std::function<void(const std::filesystem::path&)>;
using PathsChosen = std::function<void(const std::vector<std::filesystem::path>&)>;

void choose_files(QWidget& parent, const QString& title, const PathsChosen& chosen,
                  const QString& filter = {});
void choose_folder(QWidget& parent, const QString& title, const PathChosen& chosen);
/// Each filter reads "PNG image (*.png)". A name typed without an extension gets that of its filter.
void choose_destination(QWidget& parent, const QString& title, const QString& suggested_name,
                        const QStringList& filters, const PathChosen& chosen);

/// A dialog that deletes itself once closed. The caller fills `content`, and then opens it.
struct FormDialog {
  QDialog* dialog;
  QVBoxLayout* content;
  QDialogButtonBox* buttons;
  QPushButton* accept;  ///< Null where there is only Close.
};

/// With a verb, the buttons are that and Cancel. Without, there is only Close.
FormDialog form_dialog(QWidget& parent, const QString& title, const QString& verb = {},
                       const char* name = "");

struct Answer {
  QString text;
  const char* name;
  std::function<void()> chosen;
};

/// Cancel is always offered. The first answer is the default. Both texts are plain.
void ask(QWidget& parent, const QString& question, const QString& detail, const std::vector<Answer>& answers);

}  // namespace ks
