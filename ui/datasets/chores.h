#pragma once

#include "core/eval/watch.h"
#include "ui/datasets/when_done.h"
#include "ui/widgets/message_bar.h"

#include <QTimer>

namespace pal::ui {

/// The page's message bar, and the work that reports there: its progress, a way to cancel it, and its failure.
class Chores : public QObject {
    Q_OBJECT

public:
    explicit Chores(MessageBar& bar);

    void say(const QString& text, const QList<MessageBar::Offer>& offers = {});
    void complain(const QString& text);
    void clear();
    [[nodiscard]] bool isBusy() const { return m_isBusy; }

    /// For work that is soon done. `then` gets its value, if it has one.
    template <typename Value, typename Then>
    void await(QCoro::Task<Result<Value>> task, Then then) {
        whenDone(std::move(task), m_gone, [this, then](const Result<Value>& result) {
            result ? deliver(result, then) : complain(result.error().message);
        });
    }

    /// For work that may be long, one at a time. `start` takes a Watch and gives the task.
    template <typename Start, typename Then>
    void run(const QString& doing, Start start, Then then) {
        if (m_isBusy) {
            return;
        }
        const Watch watch = begin(doing);
        whenDone(start(watch), m_gone, [this, then, stop = watch.stop](const auto& result) {
            const bool cancelled = stop.stop_requested();
            end();
            if (result) {
                deliver(result, then);
            } else if (!cancelled) {
                complain(result.error().message);
            }
        });
    }

    void cancel() { m_chore.stop(); }

signals:
    void busyChanged();

private:
    template <typename Value, typename Then>
    static void deliver(const Result<Value>& result, const Then& then) {
        if constexpr (std::is_void_v<Value>) {
            then();
        } else {
            then(*result);
        }
    }

    Watch begin(const QString& doing);
    void end();

    MessageBar& m_bar;
    QString m_doing;
    bool m_isBusy = false;
    QTimer m_patience;
    LatestWork m_chore;
    LatestWork m_life;
    const std::stop_token m_gone = m_life.begin();
};

/// Passes on a download's progress, whose count of bytes may not fit.
std::function<void(qint64 done, qint64 total)> inKilobytes(const Watch& watch);

} // namespace pal::ui
