#include "ui/authoring/import_dialog.h"

#include "core/base/background.h"
#include "core/prompt/examples.h"
#include "core/sandbox/sandbox.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPointer>

namespace pal::ui {

ImportDialog::ImportDialog(const QString& path, QWidget* parent)
    : PickerDialog("import", tr("Import from %1").arg(QFileInfo(path).fileName()), tr("Import"), parent),
      m_losses(new TextView("importLosses", tr("What does not carry over"))) {
    m_losses->setFont(font());
    m_losses->setFrameShape(QFrame::StyledPanel);
    m_losses->setFixedHeight(fontMetrics().height() * 7);
    m_column->insertWidget(1, m_losses);
    m_details->setPlaceholderText(tr("Reading the file. Nothing in it is run."));
    read(path);
}

QCoro::Task<> ImportDialog::read(QString path) {
    const QPointer self(this);
    // With a sandbox of its own, since the work may outlast the window.
    const auto work = [path] {
        Sandbox sandbox;
        return importTemplates(path, sandbox);
    };
    const Result<QList<Converted>> found = co_await inBackground(work);
    if (!self) {
        co_return;
    }
    m_details->setPlaceholderText({});
    if (!found) {
        m_message->say(MessageBar::Kind::Problem, found.error().message);
    }
    m_found = found.value_or(QList<Converted>());
    for (const Converted& prompt : std::as_const(m_found)) {
        addRow(prompt.name,
               tr("Examples: %1. Lines: %L2").arg(exampleQuestions(prompt.text).size()).arg(prompt.text.count('\n')));
    }
}

void ImportDialog::showRow(int row) {
    const auto& [name, text, losses] = m_found[row];
    m_details->setRuns({{text}});
    m_losses->setRuns(losses.isEmpty() ? QList<TextView::Run>{{tr("All of it carries over."), Colour::Pass}}
                                       : QList<TextView::Run>{{tr("Not carried over as it was:"), Colour::Warning},
                                                              {"\n• " + losses.join("\n• ")}});
}

void ImportDialog::take(int row) {
    accept();
    emit chosen(m_found[row].text);
}

} // namespace pal::ui
