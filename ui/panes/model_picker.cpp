#include "ui/panes/model_picker.h"

#include "core/model/recent_models.h"
#include "ui/models/local_page.h"
#include "ui/models/models_dialog.h"
#include "ui/widgets/actions.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace pal::ui {

ModelPicker::ModelPicker(Session& session)
    : m_session(session), m_list(new QComboBox),
      m_settings(makeAction(this, {"modelSettings", tr("&Models…"), "gear", {Qt::CTRL | Qt::SHIFT | Qt::Key_M}},
                            [this] { openSettings(); })) {
    constexpr int characters = 24;
    setObjectName("modelPicker");
    m_list->setObjectName("modelChoice");
    m_list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_list->setMinimumContentsLength(characters);
    auto* label = new QLabel(tr("&Model"));
    label->setBuddy(m_list);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(smallGap);
    row->addStretch();
    row->addWidget(label);
    row->addWidget(m_list);
    row->addWidget(buttonFor(m_settings));

    connect(m_list, &QComboBox::activated, this, [this](int index) {
        index < m_choices.size() ? m_session.chooseModel(m_choices.value(index)) : openSettings();
        showChoice();
    });
    connect(&session, &Session::modelChoiceChanged, this, &ModelPicker::showChoice);
    listChoices();
}

void ModelPicker::listChoices() {
    QList<ModelChoice> candidates = recentModels() << ModelChoice();
    for (const LocalFile& file : localFiles()) {
        if (file.state == LocalFile::State::Whole) {
            candidates << file.choice();
        }
    }
    m_choices.clear();
    m_list->clear();
    for (const ModelChoice& choice : std::as_const(candidates << m_session.modelChoice())) {
        if (!m_choices.contains(choice)) {
            m_list->addItem(titleOf(choice));
            m_list->setItemData(m_list->count() - 1, plainToolTip(choice.spec), Qt::ToolTipRole);
            m_choices << choice;
        }
    }
    m_list->addItem(tr("Other models…"));
    showChoice();
}

void ModelPicker::showChoice() {
    const qsizetype index = m_choices.indexOf(m_session.modelChoice());
    if (index < 0) {
        listChoices();
        return;
    }
    m_list->setCurrentIndex(static_cast<int>(index));
    m_list->setToolTip(plainToolTip(m_list->currentText()));
}

void ModelPicker::choose(const ModelChoice& choice) {
    // The list is a convenience, so a folder that cannot be written to is no reason to refuse the choice.
    addRecentModel(choice);
    m_session.chooseModel(choice);
}

void ModelPicker::browseForModelFile() {
    if (const auto file = LocalPage::askForFile(this)) {
        choose(*file);
    }
}

void ModelPicker::openSettings() {
    if (m_dialog == nullptr) {
        m_dialog = new ModelsDialog(this);
        connect(m_dialog, &ModelsDialog::chosen, this, &ModelPicker::choose);
        connect(m_dialog, &QDialog::finished, this, &ModelPicker::listChoices);
    }
    m_dialog->openAt(m_session.modelChoice());
}

} // namespace pal::ui
