// The small controls that the window's parts share. Each has a name, and shows its text as it is.
#pragma once

#include <QLabel>
#include <QString>
#include <string>
#include <vector>

class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QToolButton;

namespace ks {

QLabel* plain_label(const QString& text = {});
/// Wraps.
QLabel* muted_label(const QString& text = {});
QLabel* heading_label(const QString& text, double scale = 1);

QPushButton* push_button(const QString& text, const char* name);
/// Filled with the accent colour.
QPushButton* primary_button(const QString& text, const char* name, const QString& icon);
/// `purpose` is both tooltip and accessible name.
QToolButton* icon_button(const QString& icon, const char* name, const QString& purpose);
QLineEdit* line_field(const char* name, const QString& accessible_name, const QString& placeholder = {});
/// Three lines high.
QPlainTextEdit* lines_field(const char* name, const QString& accessible_name, const QString& placeholder);
/// Trimmed, and without the blank ones.
std::vector<std::string> lines_in(const QPlainTextEdit& field);
/// A field with a button that browses for a folder.
QLineEdit* folder_field(const char* name, const QString& accessible_name, const QString& placeholder = {});

/// A thin horizontal line.
QWidget* divider();

}  // namespace ks
