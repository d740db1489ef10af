#include "ui/session/request_preview.h"

#include "core/model/model_download.h"

namespace pal::ui {

using namespace std::chrono_literals;

RequestPreview::RequestPreview(ChosenModel& model) : m_model(model) {
    m_measureDelay.setSingleShot(true);
    m_warmDelay.setSingleShot(true);
    connect(&m_measureDelay, &QTimer::timeout, this, [this] { measure(); });
    connect(&m_warmDelay, &QTimer::timeout, this, [this] { warmNow(); });
    connect(&model, &ChosenModel::changed, this, [this] {
        m_size.context.reset();
        m_sinceWarmed.invalidate();
        m_warmDelay.stop();
        measureSoon();
    });
}

RequestPreview::~RequestPreview() {
    m_stopMeasuring.request_stop();
    m_stopWarming.request_stop();
}

void RequestPreview::show(const Request& request) {
    m_request = request;
    measureSoon();
}

void RequestPreview::measureSoon() {
    std::exchange(m_stopMeasuring, {}).request_stop();
    m_size = {estimateSize(m_request).tokens, false, m_size.context};
    m_measureDelay.start(700ms);
    emit changed();
}

QCoro::Task<> RequestPreview::measure() {
    const std::stop_token stop = m_stopMeasuring.get_token();
    PromptSize size = m_size;
    if (!readsWholeFile(m_model.choice())) {
        const auto model = co_await m_model.open();
        if (model && !stop.stop_requested()) {
            size = co_await (*model)->measure(m_request, stop);
        }
    }
    if (!stop.stop_requested()) {
        m_size = size;
        emit changed();
        emit measured();
    }
}

void RequestPreview::warm(const Request& withoutInputs) {
    constexpr std::chrono::milliseconds staysWarm = 2min;
    const bool isNew = withoutInputs.messages != std::exchange(m_toWarm, withoutInputs).messages;
    if (isNew) {
        m_warmDelay.start(m_sinceWarmed.isValid() ? 1500ms : 200ms);
    } else if (!m_warmDelay.isActive() && (!m_sinceWarmed.isValid() || m_sinceWarmed.hasExpired(staysWarm.count()))) {
        m_warmDelay.start(200ms);
    }
}

QCoro::Task<> RequestPreview::warmNow() {
    std::exchange(m_stopWarming, {}).request_stop();
    const std::stop_token stop = m_stopWarming.get_token();
    m_sinceWarmed.start();
    if (readsWholeFile(m_model.choice()) || missingDownload(m_model.choice())) {
        co_return;
    }
    const auto model = co_await m_model.open();
    if (model && !stop.stop_requested()) {
        co_await (*model)->warm(m_toWarm, stop);
    }
}

} // namespace pal::ui
