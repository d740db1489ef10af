#include "ui/datasets/chores.h"

#include "core/eval/wording.h"

namespace pal::ui {

Chores::Chores(MessageBar& bar) : m_bar(bar) {
    // Work that is over at once should not make the page jump.
    m_patience.setInterval(250);
    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        say(m_doing, {{tr("Cancel"), [this] { cancel(); }}});
        m_bar.setProgress(0, {});
    });
}

void Chores::say(const QString& text, const QList<MessageBar::Offer>& offers) {
    m_bar.say(MessageBar::Kind::Note, text, offers);
}

void Chores::complain(const QString& text) {
    m_bar.say(MessageBar::Kind::Problem, text);
}

void Chores::clear() {
    if (!m_isBusy) {
        m_bar.clear();
    }
}

Watch Chores::begin(const QString& doing) {
    clear();
    m_doing = doing;
    m_isBusy = true;
    m_patience.start();
    emit busyChanged();
    const std::stop_token stop = m_chore.begin();
    return {stop, [this, stop](int done, int total) {
                if (!stop.stop_requested() && m_bar.text() == m_doing) {
                    const double fraction = total > 0 ? static_cast<double>(done) / total : 0;
                    m_bar.setProgress(fraction, total > 0 ? percentText(fraction) : countText(done));
                }
            }};
}

void Chores::end() {
    m_chore.stop();
    m_patience.stop();
    m_isBusy = false;
    if (m_bar.text() == m_doing) {
        m_bar.clear();
    }
    emit busyChanged();
}

std::function<void(qint64, qint64)> inKilobytes(const Watch& watch) {
    return [tell = watch.onProgress](qint64 done, qint64 total) {
        tell(static_cast<int>(done / 1000), static_cast<int>(total / 1000));
    };
}

} // namespace pal::ui
