// Messages above the views, with buttons that act on them. Unlike message boxes, they block nothing.
#pragma once

#include <QWidget>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

class QVBoxLayout;

namespace ks {

struct Notice {
  enum class Tone : std::uint8_t { info, warning, error };
  struct Button {
    QString text;
    const char* name;
    /// Runs after the notice is dismissed.
    std::function<void()> clicked;
  };

  /// A notice takes the place of an earlier one on its topic. Its object name is "notice_" plus this.
  QString topic;
  Tone tone = Tone::info;
  QString text;
  std::vector<Button> buttons;
};

class NoticeArea : public QWidget {
  Q_OBJECT

 public:
  explicit NoticeArea(QWidget* parent = nullptr);

  void post(const Notice& notice);
  void post_error(const QString& text);
  void dismiss_error() { dismiss(error_topic); }
  /// Changes the words of a notice, unless it has been dismissed.
  void reword(const QString& topic, const QString& text);
  void dismiss(const QString& topic);

 private:
  static constexpr const char* error_topic = "error";

  QVBoxLayout* layout_;
  std::map<QString, QWidget*> bars_;
};

}  // namespace ks
