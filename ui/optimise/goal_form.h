#pragma once

#include "core/optimise/goal.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;
class QSettings;
class QSpinBox;

namespace pal::ui {

/// What the New run pane has chosen.
struct Subject {
    RunSettings settings;
    QString datasetName;
    FileRows rows;
};

/// The optimiser's own settings. They are remembered, since the same ones go on with an unfinished search.
class GoalForm : public QWidget {
    Q_OBJECT

public:
    GoalForm(Subject subject, QSettings& settings);

    [[nodiscard]] Goal goal(const std::stop_token& stop) const;
    void save() const;

private:
    QSpinBox* addCounter(const char* name, const QString& label, int least, int most, int usual);
    QLineEdit* addFile(const char* name, const QString& label);

    const Subject m_subject;
    QSettings& m_settings;
    QFormLayout* m_form;
    QSpinBox* m_calls = nullptr;
    QDoubleSpinBox* m_dollars = nullptr;
    QSpinBox* m_examples = nullptr;
    QCheckBox* m_instructions = nullptr;
    QLineEdit* m_validation = nullptr;
    QLineEdit* m_test = nullptr;
    QSpinBox* m_testRows = nullptr;
    QSpinBox* m_seed = nullptr;
};

} // namespace pal::ui
