#include "ui/panes/input_fields.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMetaProperty>
#include <QPlainTextEdit>

namespace pal::ui {

InputFields::InputFields(Session& session) : m_session(session) {
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    hide();
    connect(&session.document, &TemplateDocument::analysed, this, &InputFields::offerFields);
    offerFields();
}

void InputFields::offerFields() {
    const Result<Template>& source = m_session.document.analysis().parsed;
    if (!source || (source->inputs == m_names && source->inputDetails == m_details)) {
        return;
    }
    m_names = source->inputs;
    m_details = source->inputDetails;
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins(gap, smallGap, smallGap, smallGap);
    form->setVerticalSpacing(smallGap);
    for (const QString& name : std::as_const(m_names)) {
        const InputDetails details = m_details.value(name);
        QWidget* field = makeField(name, details);
        field->setObjectName("input:" + name);
        field->setAccessibleName(name);
        field->setAccessibleDescription(details.description);
        field->setToolTip(plainToolTip(details.description));
        const bool isTyped = details.type != AnswerType::Any && details.type != AnswerType::Text;
        auto* label =
            new TextLabel(isTyped ? tr("%1 (%2)").arg(name, answerTypeNames()[static_cast<int>(details.type)]) : name);
        form->addRow(label, field);
        const auto judge = [this, name, label, type = details.type] {
            const QString value = m_session.inputs().value(name);
            const Result<> typed = value.isEmpty() ? Result<>() : checkType(value, type);
            label->setColour(typed ? Colour::Text : Colour::Fail);
            label->setToolTip(typed ? QString() : plainToolTip(typed.error().message));
        };
        connect(&m_session, &Session::inputsChanged, label, judge);
        judge();
    }
    setWidget(fields);
    setVisible(!m_names.isEmpty());
}

QWidget* InputFields::makeField(const QString& name, const InputDetails& details) {
    const QString hint = !details.defaultValue ? details.description
                         : details.description.isEmpty()
                             ? *details.defaultValue
                             : tr("%1 (default: %2)").arg(details.description, *details.defaultValue);
    // Each field's text is its user property.
    const auto bind = [this, name](QWidget* field, auto changed) {
        const QMetaProperty text = field->metaObject()->userProperty();
        const auto show = [this, name, field, text] {
            if (const QString value = m_session.inputs().value(name); value != text.read(field).toString()) {
                text.write(field, value);
            }
        };
        show();
        connect(&m_session, &Session::inputsChanged, field, show);
        changed([this, name, field, text] { m_session.setInput(name, text.read(field).toString()); });
        return field;
    };
    using enum AnswerType;
    if (details.type == Boolean) {
        auto* box = new QComboBox;
        box->setEditable(true);
        box->addItems({"true", "false"});
        box->lineEdit()->setPlaceholderText(hint);
        return bind(box, [box](auto hear) { connect(box, &QComboBox::currentTextChanged, box, hear); });
    }
    if (details.type == Number || details.type == Integer || details.type == Date) {
        auto* line = new QLineEdit;
        line->setPlaceholderText(hint);
        return bind(line, [line](auto hear) { connect(line, &QLineEdit::textChanged, line, hear); });
    }
    auto* lines = new QPlainTextEdit;
    lines->setPlaceholderText(hint);
    lines->setTabChangesFocus(true);
    const auto fit = [lines] {
        constexpr int mostLines = 4;
        lines->setFixedHeight(std::min(lines->blockCount(), mostLines) * lines->fontMetrics().lineSpacing() + largeGap);
    };
    connect(lines, &QPlainTextEdit::blockCountChanged, lines, fit);
    fit();
    return bind(lines, [lines](auto hear) { connect(lines, &QPlainTextEdit::textChanged, lines, hear); });
}

} // namespace pal::ui
