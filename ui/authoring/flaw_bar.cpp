#include "ui/authoring/flaw_bar.h"

#include "ui/widgets/actions.h"

namespace pal::ui {
namespace {

QString onLine(int line, const QString& message) {
    return line > 0 ? FlawBar::tr("Line %1: %2").arg(QString::number(line), message) : message;
}

qsizetype indexOn(const QList<Flaw>& flaws, int line) {
    const auto found = std::ranges::find(flaws, line, &Flaw::line);
    return found == flaws.end() ? -1 : found - flaws.begin();
}

} // namespace

FlawBar::FlawBar(TemplateDocument& document, TemplateChecks& checks, QWidget* owner)
    : MessageBar("templateMessage"), m_document(document), m_checks(checks),
      m_next(makeAction(owner, {"nextProblem", tr("Next &Problem"), {}, {Qt::Key_F2}}, [this] { goToNext(); })),
      m_fix(makeAction(owner, {"fixProblem", tr("&Fix This Problem"), {}, {Qt::CTRL | Qt::Key_Period}},
                       [this] { fix(); })) {
    connect(&checks, &TemplateChecks::reported, this,
            [this] { showFlaw(std::max<qsizetype>(0, indexOn(m_checks.report().flaws, m_cursorLine))); });
    showFlaw(0);
}

void FlawBar::followCursor(int line) {
    const QList<Flaw>& flaws = m_checks.report().flaws;
    if (const qsizetype index = indexOn(flaws, line);
        line != std::exchange(m_cursorLine, line) && index >= 0 && m_checks.isCurrent()) {
        showFlaw(index);
    }
}

void FlawBar::showError(const Error& error) {
    if (!m_checks.isCurrent()) {
        say(Kind::Problem, onLine(error.line, error.message));
    } else {
        showFlaw(0);
    }
}

void FlawBar::showFlaw(qsizetype index) {
    const QList<Flaw>& flaws = m_checks.report().flaws;
    m_shown = index;
    m_next->setEnabled(!flaws.isEmpty());
    m_fix->setEnabled(!flaws.isEmpty() && flaws[index].fix);
    if (flaws.isEmpty()) {
        clear();
        return;
    }
    const Flaw& flaw = flaws[index];
    QList<Offer> offers;
    if (flaw.fix) {
        offers.append({flaw.fix->title, [this] { fix(); }});
    }
    if (flaws.size() > 1) {
        offers.append({tr("Next (%1 of %2)").arg(index + 1).arg(flaws.size()), [this] { goToNext(); }});
    }
    say(flaw.severity == Flaw::Severity::Error ? Kind::Problem : Kind::Doubt, onLine(flaw.line, flaw.message), offers);
}

void FlawBar::goToNext() {
    const QList<Flaw>& flaws = m_checks.report().flaws;
    if (flaws.isEmpty()) {
        return;
    }
    const qsizetype next = (m_shown + 1) % flaws.size();
    emit m_document.lineRequested(flaws[next].line, true);
    showFlaw(next);
}

void FlawBar::fix() {
    if (const auto fix = m_checks.report().flaws.value(m_shown).fix; fix && m_checks.isCurrent()) {
        m_document.revise(fix->edit);
        emit m_document.lineRequested(static_cast<int>(fix->edit.first + 1), true);
    }
}

} // namespace pal::ui
