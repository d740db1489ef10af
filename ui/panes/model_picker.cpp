#include "ui/panes/model_picker.h"

#include "ui/widgets/actions.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>

namespace pal::ui {
namespace {

enum Kind : std::uint8_t { Default, LocalFile, Server, Recorded };

} // namespace

ModelPicker::ModelPicker(Session& session)
    : m_session(session), m_kind(new QComboBox), m_name(new QLineEdit), m_address(new QLineEdit),
      m_browse(makeAction(this, {"browseModel", tr("Choose a file"), "folder2-open"}, [this] { browse(); })) {
    m_kind->setObjectName("modelKind");
    m_kind->addItem(tr("%1, on this computer").arg(defaultLocalModel().title), "local");
    m_kind->addItem(tr("A GGUF file on this computer"), "local:");
    m_kind->addItem(tr("OpenAI or a compatible server"), "openai:");
    m_kind->addItem(tr("Recorded replies"), "replay:");
    m_name->setObjectName("modelName");
    m_name->addAction(m_browse, QLineEdit::TrailingPosition);
    m_address->setObjectName("modelAddress");
    m_address->setAccessibleName(tr("Server address"));
    m_address->setPlaceholderText(tr("Server address (empty for OpenAI)"));
    auto* label = new QLabel(tr("&Model"));
    label->setBuddy(m_kind);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(gap);
    row->addWidget(label);
    row->addWidget(m_kind);
    row->addWidget(m_name, 2);
    row->addWidget(m_address, 2);
    row->addStretch(1);

    connect(m_kind, &QComboBox::currentIndexChanged, this, [this](int kind) {
        m_name->setText(m_names.value(kind));
        showFields();
        apply();
    });
    connect(m_name, &QLineEdit::textChanged, this, &ModelPicker::apply);
    connect(m_address, &QLineEdit::textChanged, this, &ModelPicker::apply);
    connect(&session, &Session::modelChoiceChanged, this, &ModelPicker::showChoice);
    showFields();
}

void ModelPicker::showChoice() {
    if (m_applying) {
        return;
    }
    const QScopedValueRollback applying(m_applying, true);
    const auto& [spec, baseUrl] = m_session.modelChoice();
    const int kind = std::max<int>(Default, m_kind->findData(spec.left(spec.indexOf(':') + 1)));
    m_kind->setCurrentIndex(kind);
    m_name->setText(m_names[kind] = spec.section(':', 1));
    m_address->setText(baseUrl);
}

void ModelPicker::showFields() {
    const int kind = m_kind->currentIndex();
    m_name->setVisible(kind != Default);
    m_address->setVisible(kind == Server);
    m_browse->setVisible(kind != Server);
    m_name->setPlaceholderText(kind == Server      ? tr("Model name")
                               : kind == LocalFile ? tr("A .gguf file")
                                                   : tr("A .jsonl file of questions and replies"));
    m_name->setAccessibleName(m_name->placeholderText());
}

void ModelPicker::apply() {
    if (m_applying) {
        return;
    }
    const QScopedValueRollback applying(m_applying, true);
    const int kind = m_kind->currentIndex();
    m_names[kind] = m_name->text();
    m_session.chooseModel(
        {m_kind->currentData().toString() + m_name->text(), kind == Server ? m_address->text() : QString()});
}

void ModelPicker::browseForModelFile() {
    m_kind->setCurrentIndex(LocalFile);
    browse();
}

void ModelPicker::browse() {
    const QString filter = m_kind->currentIndex() == LocalFile ? tr("Models (*.gguf);;All files (*)")
                                                               : tr("Recordings (*.jsonl);;All files (*)");
    if (const QString path = QFileDialog::getOpenFileName(this, tr("Choose a File"), m_name->text(), filter);
        !path.isEmpty()) {
        m_name->setText(path);
    }
}

} // namespace pal::ui
