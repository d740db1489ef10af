#include "ui/authoring/header_form.h"

#include "core/answer/document/document.h"
#include "core/prompt/contract_terms.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/language.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QWheelEvent>

namespace pal::ui {
namespace {

/// Scrolling the form must not change the values that pass under the pointer.
template <typename Field>
class Unscrolled final : public Field {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QString textOrNothing(const QString& text) {
    return text.trimmed().isEmpty() ? QString() : yamlText(text);
}

Contract contractOf(const Template& source) {
    return source.contract ? *source.contract : Contract();
}

} // namespace

HeaderForm::HeaderForm(TemplateDocument& document) : m_document(document), m_form(new QFormLayout(m_fields)) {
    m_form->setContentsMargins(gap, smallGap, gap, gap);
    m_form->setSpacing(smallGap);
    m_form->setHorizontalSpacing(gap);
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidget(m_fields);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(scroller, 1);
    column->addWidget(m_message);
    connect(&document, &TemplateDocument::analysed, this, &HeaderForm::refresh);
}

void HeaderForm::showEvent(QShowEvent* /*event*/) {
    if (m_showers.isEmpty()) {
        build();
    }
    m_textSet.clear();
    refresh();
}

void HeaderForm::build() {
    using T = const Template&;
    addLine("description", tr("Description"), {}, [](T it) { return it.description; }, textOrNothing);
    addChoice("method", tr("Method"), {methodNames.begin(), methodNames.end()},
              {tr("PAL: run a program"), tr("Chain of thought"), tr("Direct answer")},
              [](T it) { return static_cast<int>(it.method); });

    addHeading(tr("Sampling"));
    addChoice("raw", tr("Sent as"), {"false", "true"}, {tr("Chat messages"), tr("Raw text, for a base model")},
              [](T it) { return it.raw ? 1 : 0; });
    addNumber("temperature", tr("Temperature"), 0, 2, 2, {}, [](T it) { return it.samplingTemperature(); });
    addNumber("samples", tr("Samples"), 1, maxSamples, 0, {}, [](T it) { return it.samples; });
    addNumber("max_tokens", tr("Longest reply"), 1, maxReplyTokens, 0, tr(" tokens"),
              [](T it) { return it.maxTokens; });
    addLines(
        "stop", tr("Stops"), tr("One on each line. \\n is a line break."),
        [](T it) { return stopsAsLines(it.stops.value_or(QStringList())); },
        [](const QString& lines) { return yamlList(stopsFromLines(lines)); });

    addHeading(tr("Answer"));
    addLine(
        "answer", tr("Rule"), AnswerRule::spellings, [](T it) { return spelling(it.environment.answerRule); },
        textOrNothing);
    addChoice("answer_type", tr("Type"), answerTypeNames(), answerTypeNames(),
              [](T it) { return static_cast<int>(it.answerType); });
    addContractFields();

    addHeading(tr("Programs"));
    addChoice("language", tr("Language"), {languageNames.begin(), languageNames.end()}, {"Python", "SQL", "Bash"},
              [](T it) { return static_cast<int>(it.environment.language); });
    addLine(
        "modules", tr("Modules"), tr("default, and any others"),
        [](T it) { return moduleNames(it.environment.modules).join(", "); },
        [](const QString& names) { return yamlList(QString(names).replace(',', ' ').split(' ', Qt::SkipEmptyParts)); });
    addLines(
        "preload", tr("Preload"), tr("Code that runs first"),
        [](T it) { return QString::fromStdString(it.environment.preload); }, textOrNothing);
    addNumber("timeout", tr("Time limit"), Limits::minSeconds, Limits::maxSeconds, 2, tr(" s"),
              [](T it) { return it.environment.limits.seconds; });
    addNumber("memory", tr("Memory limit"), Limits::minMemoryMb, Limits::maxMemoryMb, 0, tr(" MB"),
              [](T it) { return it.environment.limits.memoryMb; });

    addHeading(tr("Repair"));
    addNumber("attempts", tr("Attempts"), 1, maxAttempts, 0, {}, [](T it) { return it.attempts; });
    addChoice("repair_hints", tr("Asked after"), {"false", "true"}, {tr("An error"), tr("An error or a hint")},
              [](T it) { return it.repairHints ? 1 : 0; });
    addLines(
        "repair", tr("Request"), tr("The standard one. Yours may use {error}, {program} and {question}."),
        [](T it) { return it.repair; }, textOrNothing);
}

void HeaderForm::addContractFields() {
    using T = const Template&;
    addLine(
        "signature", tr("Signature"), "question -> growth: float, best: str",
        [](T it) { return contractOf(it).signature; }, textOrNothing);
    addLine(
        "response", tr("Response"), tr("The party is on {answer}."), [](T it) { return contractOf(it).response; },
        textOrNothing);
    addChoice("format", tr("Format"), {formatNames.begin(), formatNames.end()},
              {tr("Plain value"), "JSON", "XML", "YAML", "CSV"},
              [](T it) { return static_cast<int>(it.environment.format); });
    addLines(
        "schema", tr("Schema"), tr("A JSON Schema, an XSD, or a file such as api.yaml#Pet"),
        [](T it) {
            const Contract contract = contractOf(it);
            return contract.schema ? toJson(*contract.schema) : contract.xmlSchema;
        },
        textOrNothing);
    addChoice("schema_mode", tr("Schema mode"), {"false", "true"}, {tr("Off"), tr("The server enforces it")},
              [](T it) { return contractOf(it).schemaMode ? 1 : 0; });
}

void HeaderForm::addHeading(const QString& title) {
    auto* heading = new TextLabel(title, Colour::Muted);
    heading->setContentsMargins(0, smallGap, 0, 0);
    QFont bold = heading->font();
    bold.setBold(true);
    heading->setFont(bold);
    m_form->addRow(heading);
}

void HeaderForm::addField(const char* key, const QString& label, QWidget* field, const Reader<void>& show) {
    field->setObjectName(QString("setting:") + key);
    field->setAccessibleName(label);
    field->setFocusPolicy(Qt::StrongFocus);
    field->setMinimumWidth(1);
    m_form->addRow(label, field);
    m_showers.append({field, show});
}

void HeaderForm::addChoice(const char* key, const QString& label, const QStringList& values, const QStringList& titles,
                           const Reader<int>& read) {
    QComboBox* box = new Unscrolled<QComboBox>;
    box->addItems(titles);
    addField(key, label, box, [=](const Template& source) { box->setCurrentIndex(read(source)); });
    connect(box, &QComboBox::currentIndexChanged, this, [this, key, values](int index) { set(key, values[index]); });
}

void HeaderForm::addNumber(const char* key, const QString& label, double least, double most, int decimals,
                           const QString& unit, const Reader<double>& read) {
    QDoubleSpinBox* box = new Unscrolled<QDoubleSpinBox>;
    box->setDecimals(decimals);
    box->setRange(least, most);
    box->setSingleStep(most < 10 ? 0.1 : 1);
    box->setSuffix(unit);
    addField(key, label, box, [=](const Template& source) { box->setValue(read(source)); });
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, key](double value) { set(key, yamlNumber(value)); });
}

void HeaderForm::addLine(const char* key, const QString& label, const QString& hint, const Reader<QString>& read,
                         const ToYaml& toYaml) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(hint);
    field->setToolTip(hint);
    addField(key, label, field, [=](const Template& source) {
        field->setText(read(source));
        field->setCursorPosition(0);
    });
    connect(field, &QLineEdit::textEdited, this,
            [this, key, toYaml](const QString& text) { set(key, toYaml(text.trimmed())); });
}

void HeaderForm::addLines(const char* key, const QString& label, const QString& hint, const Reader<QString>& read,
                          const ToYaml& toYaml) {
    auto* field = new QPlainTextEdit;
    field->setPlaceholderText(hint);
    field->setToolTip(hint);
    field->setFont(codeFont());
    field->setTabChangesFocus(true);
    field->setFixedHeight(fontMetrics().height() * 4);
    addField(key, label, field, [=](const Template& source) { field->setPlainText(read(source)); });
    connect(field, &QPlainTextEdit::textChanged, this,
            [this, key, field, toYaml] { set(key, toYaml(field->toPlainText())); });
}

void HeaderForm::set(const char* key, const QString& yamlValue) {
    const Result<QString> text = withSetting(m_document.text(), key, yamlValue);
    // A half-typed value stays in its field until it is a valid one.
    if (const Result<Template> parsed = text.and_then(parseTemplate); !parsed) {
        m_message->say(MessageBar::Kind::Problem, parsed.error().message);
        return;
    }
    m_message->clear();
    m_textSet = *text;
    m_document.revise(*text);
}

void HeaderForm::refresh() {
    if (!isVisible()) {
        return;
    }
    const Result<Template>& source = m_document.analysis().parsed;
    m_fields->setEnabled(source.has_value());
    if (!source) {
        return;
    }
    m_message->clear();
    for (const auto& [field, show] : std::as_const(m_showers)) {
        if (!field->hasFocus() || m_document.text() != m_textSet) {
            const QSignalBlocker quiet(field);
            show(*source);
        }
    }
}

} // namespace pal::ui
