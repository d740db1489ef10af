#include "ui/session/template_checks.h"

#include "core/author/text_checks.h"
#include "core/base/background.h"

namespace pal::ui {

TemplateChecks::TemplateChecks(TemplateDocument& document, RequestPreview& preview, Sandbox& sandbox)
    : m_document(document), m_preview(preview), m_checker(sandbox) {
    constexpr int typingPauseMs = 250;
    m_thread.setMaxThreadCount(1);
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, [this] { check(); });
    connect(&document, &TemplateDocument::changed, this, [this] {
        m_stop.request_stop();
        m_pause.start(m_document.isBeingTyped() ? typingPauseMs : 0);
    });
    connect(&preview, &RequestPreview::measured, this, [this] {
        const auto isTooLong = [](const Flaw& flaw) { return flaw.kind == "too_long"; };
        if (!m_pause.isActive() && (m_preview.size().context || std::ranges::any_of(m_report.flaws, isTooLong))) {
            m_pause.start(0);
        }
    });
}

TemplateChecks::~TemplateChecks() {
    m_stop.request_stop();
}

QCoro::Task<> TemplateChecks::check() {
    std::exchange(m_stop, {}).request_stop();
    const std::stop_token stop = m_stop.get_token();
    const QString text = m_document.text();
    // First all that is known without running, so that a slow example holds up nothing else.
    std::stop_source runNothing;
    runNothing.request_stop();
    const std::array passes{runNothing.get_token(), stop};
    for (const std::stop_token& pass : passes) {
        const auto work = [this, text, pass, size = m_preview.size(), origin = m_document.origin()] {
            CheckReport report = m_checker.check(text, pass, origin);
            if (const auto flaw = checkContext(text, size)) {
                report.add(*flaw);
            }
            return report;
        };
        const CheckReport report = co_await inBackground(work, &m_thread);
        if (stop.stop_requested()) {
            co_return;
        }
        m_report = report;
        m_checkedText = text;
        emit reported();
        const Result<Template>& source = m_document.analysis().parsed;
        if (std::ranges::count(report.examples, ExampleResult::State::Waiting, &ExampleResult::state) == 0 &&
            !(source && source->contract)) {
            co_return;
        }
    }
}

} // namespace pal::ui
