#include "ui/models/recording_page.h"

#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

namespace pal::ui {

RecordingPage::RecordingPage() : m_path(new QLineEdit) {
    m_path->setObjectName("recordingPath");
    m_path->setPlaceholderText(tr("A .jsonl file"));
    m_path->setAccessibleName(tr("Recording"));
    connect(m_path, &QLineEdit::textChanged, this, &ModelPage::choiceChanged);
    auto* about =
        new TextLabel(tr("No model is asked. Each line of the file has a “question” and the “reply” to it, and "
                         "the programs in those replies are run afresh."),
                      Colour::Muted);
    about->setWordWrap(true);

    auto* row = new QHBoxLayout;
    row->addWidget(m_path, 1);
    row->addWidget(makeButton("browseRecording", tr("&Browse…"), this, [this] { browse(); }));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(about);
    column->addStretch();
}

ModelChoice RecordingPage::choice() const {
    return {"replay:" + m_path->text().trimmed()};
}

void RecordingPage::showChoice(const ModelChoice& choice) {
    m_path->setText(argumentOf(choice));
}

void RecordingPage::browse() {
    const QString path = QFileDialog::getOpenFileName(this, tr("Choose a Recording"), m_path->text(),
                                                      tr("Recordings (*.jsonl);;All files (*)"));
    if (!path.isEmpty()) {
        m_path->setText(path);
    }
}

} // namespace pal::ui
