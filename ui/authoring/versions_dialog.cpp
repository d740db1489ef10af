#include "ui/authoring/versions_dialog.h"

#include "ui/session/session.h"
#include "ui/widgets/diff_view.h"
#include "ui/widgets/row_list.h"

#include <QBoxLayout>
#include <QListView>
#include <QPointer>
#include <QPushButton>
#include <QTabBar>

namespace pal::ui {
namespace {

enum Tab : std::uint8_t { SinceTab, BeforeTab, TextTab };

} // namespace

VersionsDialog::VersionsDialog(Session& session, QWidget* parent)
    : PickerDialog("versions", tr("Versions of %1").arg(session.document.title()), tr("Restore"), parent),
      m_session(session),
      m_tabs(makeTabs("versionsTabs", {tr("Changes since"), tr("Changes from the version before"), tr("Whole text")})) {
    m_column->insertWidget(0, m_tabs, 0, Qt::AlignRight);
    m_details->setPlaceholderText(tr("Each version of this template that you run is kept here."));
    m_list->setFocus();
    connect(m_tabs, &QTabBar::currentChanged, this, &VersionsDialog::showCurrent);
    fetch();
}

QCoro::Task<> VersionsDialog::fetch() {
    const QPointer self(this);
    const auto found = co_await m_session.history.versions(m_session.document.origin());
    if (self && !found) {
        m_message->say(MessageBar::Kind::Problem, found.error().message);
    } else if (self) {
        m_versions = {found->rbegin(), found->rend()};
        for (qsizetype number = m_versions.size(); const TemplateVersion& version : std::as_const(m_versions)) {
            addRow(tr("Version %1").arg(number--),
                   tr("First run %1. Solutions: %L2")
                       .arg(locale().toString(version.firstRun, "d MMM yyyy, hh:mm"))
                       .arg(version.solutions),
                   version.text == m_session.document.text() ? tr("in the editor") : QString());
        }
    }
}

void VersionsDialog::showRow(int row) {
    const QString& text = m_versions[row].text;
    const bool isPresent = text == m_session.document.text();
    m_take->setEnabled(!isPresent);
    if (const int tab = m_tabs->currentIndex(); tab == TextTab) {
        m_details->setRuns({{text}});
    } else if (tab == SinceTab) {
        m_details->setRuns(isPresent ? QList<TextView::Run>{{tr("This is the text in the editor."), Colour::Muted}}
                                     : diffRuns(changesOnly(diffLines(text, m_session.document.text()))));
    } else {
        m_details->setRuns(diffRuns(changesOnly(diffLines(m_versions.value(row + 1).text, text))));
    }
}

void VersionsDialog::take(int row) {
    m_session.document.revise(m_versions[row].text);
    accept();
}

} // namespace pal::ui
