#pragma once

#include "ui/session/template_checks.h"
#include "ui/widgets/message_bar.h"

namespace pal::ui {

/// Tells of the template's problem on the cursor's line, or else of its first, and offers the fix.
class FlawBar : public MessageBar {
    Q_OBJECT

public:
    FlawBar(TemplateDocument& document, TemplateChecks& checks, QWidget* owner);

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_next, m_fix}; }
    void followCursor(int line);
    /// At once, where a report would come a little later.
    void showError(const Error& error);

private:
    void showFlaw(qsizetype index);
    void goToNext();
    void fix();

    TemplateDocument& m_document;
    TemplateChecks& m_checks;
    QAction* m_next;
    QAction* m_fix;
    qsizetype m_shown = 0;
    int m_cursorLine = 0;
};

} // namespace pal::ui
