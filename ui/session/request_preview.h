#pragma once

#include "ui/session/chosen_model.h"

#include <QElapsedTimer>
#include <QTimer>

namespace pal::ui {

/// What Run would send now, and its size. While the user types, it has the model read the examples ahead of need.
class RequestPreview : public QObject {
    Q_OBJECT

public:
    explicit RequestPreview(ChosenModel& model);
    ~RequestPreview() override;

    void show(const Request& request);
    /// Soon, unless the model has read those examples lately.
    void warm(const Request& withoutInputs);
    /// For when the model is wanted for something else.
    void stopWarming() { m_warmDelay.stop(); }

    [[nodiscard]] const Request& request() const { return m_request; }
    [[nodiscard]] const PromptSize& size() const { return m_size; }

signals:
    void changed();
    void measured();

private:
    void measureSoon();
    QCoro::Task<> measure();
    QCoro::Task<> warmNow();

    ChosenModel& m_model;
    Request m_request;
    PromptSize m_size;
    QTimer m_measureDelay;
    std::stop_source m_stopMeasuring;

    Request m_toWarm;
    QElapsedTimer m_sinceWarmed;
    QTimer m_warmDelay;
    std::stop_source m_stopWarming;
};

} // namespace pal::ui
