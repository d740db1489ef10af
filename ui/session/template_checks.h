#pragma once

#include "core/author/checker.h"
#include "ui/session/request_preview.h"
#include "ui/session/template_document.h"

namespace pal::ui {

/// Checks the template and runs its examples, on another thread, as it is typed.
class TemplateChecks : public QObject {
    Q_OBJECT

public:
    TemplateChecks(TemplateDocument& document, RequestPreview& preview, Sandbox& sandbox);
    ~TemplateChecks() override;

    [[nodiscard]] const CheckReport& report() const { return m_report; }
    /// False between an edit and its report, when the report's lines may be off.
    [[nodiscard]] bool isCurrent() const { return m_checkedText == m_document.text(); }
    /// For when the examples may now do otherwise, with the same text.
    void checkAgain() { m_pause.start(0); }

signals:
    void reported();

private:
    QCoro::Task<> check();

    TemplateDocument& m_document;
    RequestPreview& m_preview;
    Checker m_checker;
    CheckReport m_report;
    QString m_checkedText;
    std::stop_source m_stop;
    QTimer m_pause;
    QThreadPool m_thread;
};

} // namespace pal::ui
