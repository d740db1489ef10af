#include "ui/optimise/goal_form.h"

#include "core/model/prices.h"
#include "ui/widgets/actions.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>

namespace pal::ui {
namespace {

QString keyOf(const QWidget* field) {
    return "data/" + field->objectName();
}

} // namespace

GoalForm::GoalForm(Subject subject, QSettings& settings)
    : m_subject(std::move(subject)), m_settings(settings), m_form(new QFormLayout(this)) {
    const Goal usual;
    m_form->setContentsMargins({});
    m_calls = addCounter("optimiseCalls", tr("Most model &calls"), 1, Goal::mostCalls, usual.budget.calls);
    m_calls->setSingleStep(50);
    m_calls->setToolTip(tr("For all of it, the final test included. Replies from the cache are free."));

    m_dollars = new QDoubleSpinBox;
    m_dollars->setObjectName("optimiseDollars");
    m_dollars->setRange(0, Price::highest);
    m_dollars->setSingleStep(0.5);
    m_dollars->setPrefix("$");
    m_dollars->setEnabled(costOf(m_subject.settings.model, 0, 0).has_value());
    m_dollars->setSpecialValueText(m_dollars->isEnabled() ? tr("No limit") : tr("The model has no price"));
    m_dollars->setValue(m_dollars->isEnabled() ? settings.value(keyOf(m_dollars)).toDouble() : 0);
    m_form->addRow(tr("Most to &pay"), m_dollars);

    m_examples = addCounter("optimiseExamples", tr("Most &examples to add"), 1, Goal::mostExamples, usual.examples);
    m_instructions = new QCheckBox(tr("Also try &advice that the model draws from its failures"));
    m_instructions->setObjectName("optimiseInstructions");
    m_instructions->setChecked(settings.value(keyOf(m_instructions)).toBool());
    m_form->addRow(tr("Instructions"), m_instructions);

    m_validation = addFile("optimiseValidation", tr("&Validation rows from"));
    m_test = addFile("optimiseTest", tr("&Test rows from"));
    m_testRows = addCounter("optimiseTestRows", tr("&Rows in the test"), Goal::leastRowsInPart - 1, Goal::mostCalls, 0);
    m_testRows->setSpecialValueText(tr("As suits the budget"));
    m_seed = addCounter("optimiseSeed", tr("See&d"), 0, 1'000'000'000, usual.seed);
    m_seed->setToolTip(tr("Decides how the rows are split, and the random sets of examples"));
}

QSpinBox* GoalForm::addCounter(const char* name, const QString& label, int least, int most, int usual) {
    auto* counter = new QSpinBox;
    counter->setObjectName(name);
    counter->setRange(least, most);
    counter->setValue(m_settings.value(keyOf(counter), usual).toInt());
    m_form->addRow(label, counter);
    return counter;
}

QLineEdit* GoalForm::addFile(const char* name, const QString& label) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(tr("A share of the data set"));
    if (m_settings.value("data/optimised") == m_subject.rows.source.path) {
        field->setText(m_settings.value(keyOf(field)).toString());
    }
    const auto browse = [this, field] {
        const QString folder = QFileInfo(m_subject.rows.source.path).path();
        if (const QString path = QFileDialog::getOpenFileName(this, tr("Open Data Set"), folder); !path.isEmpty()) {
            field->setText(path);
        }
    };
    field->addAction(makeAction(field, {"", tr("Choose a file with the same columns…"), "folder2-open"}, browse),
                     QLineEdit::TrailingPosition);
    m_form->addRow(label, field);
    return field;
}

Goal GoalForm::goal(const std::stop_token& stop) const {
    const auto rowsIn = [&](const QString& path) {
        FileRows file = m_subject.rows;
        file.source.path = path;
        return path.isEmpty() ? RowSource() : rowsOfFile(file, stop);
    };
    return {.settings = m_subject.settings,
            .datasetName =
                m_test->text().isEmpty() ? m_subject.datasetName : QFileInfo(m_test->text()).completeBaseName(),
            .rows = rowsIn(m_subject.rows.source.path),
            .validation = rowsIn(m_validation->text()),
            .test = rowsIn(m_test->text()),
            .budget = {m_calls->value(), m_dollars->value() > 0 ? std::optional(m_dollars->value()) : std::nullopt},
            .examples = m_examples->value(),
            .testRows = m_testRows->value() == m_testRows->minimum() ? 0 : m_testRows->value(),
            .seed = m_seed->value(),
            .instructions = m_instructions->isChecked()};
}

void GoalForm::save() const {
    m_settings.setValue("data/optimised", m_subject.rows.source.path);
    for (const QSpinBox* counter : {m_calls, m_examples, m_testRows, m_seed}) {
        m_settings.setValue(keyOf(counter), counter->value());
    }
    for (const QLineEdit* field : {m_validation, m_test}) {
        m_settings.setValue(keyOf(field), field->text());
    }
    if (m_dollars->isEnabled()) {
        m_settings.setValue(keyOf(m_dollars), m_dollars->value());
    }
    m_settings.setValue(keyOf(m_instructions), m_instructions->isChecked());
}

} // namespace pal::ui
