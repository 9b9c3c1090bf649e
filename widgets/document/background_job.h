// Runs a widget's analysis off the GUI thread. The latest request wins, and a hidden widget does no work.
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <exception>
#include <functional>
#include <memory>
#include <stop_token>
#include <thread>

class QWidget;

namespace ks {

class BackgroundJob : public QObject {
  Q_OBJECT

 public:
  /// `prepare()` runs on the GUI thread and returns the work: a copyable function of a std::stop_token that
  /// owns all it reads, such as a Document::snapshot(). The work runs on another thread, and its result is
  /// moved into `apply(result)` on the GUI thread. Work may throw Cancelled once it is stopped.
  template <class Prepare, class Apply>
  BackgroundJob(QWidget& owner, Prepare prepare, Apply apply)
      : BackgroundJob(owner, [prepare, apply]() -> Work {
          return [work = prepare(), apply](const std::stop_token& stop) mutable -> Delivery {
            auto result = std::make_shared<decltype(work(stop))>(work(stop));
            return [result, apply] { apply(std::move(*result)); };
          };
        }) {}
  ~BackgroundJob() override;

  /// The question changed: work under way is stopped and its result dropped.
  void request();
  /// More data came: work under way is still delivered, and the next starts after a pause.
  void request_throttled();
  /// Returns once the latest request is applied, even while hidden. Rethrows what the work threw.
  void settle();

  void set_pause_ms(int pause_ms) { pause_ms_ = pause_ms; }

 signals:
  void failed(const QString& message);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  using Delivery = std::function<void()>;
  using Work = std::function<Delivery(const std::stop_token&)>;

  BackgroundJob(QWidget& owner, std::function<Work()> prepare);
  void schedule();
  void start();
  void finish();

  QWidget& owner_;
  std::function<Work()> prepare_;
  QTimer timer_;
  QElapsedTimer since_finish_;
  int pause_ms_ = 200;
  bool is_wanted_ = false;
  bool is_urgent_ = false;
  std::uint64_t run_number_ = 0;
  // The worker writes these two, and the GUI thread reads them only after joining it.
  Delivery delivery_;
  std::exception_ptr error_;
  std::jthread worker_;
};

}  // namespace ks
