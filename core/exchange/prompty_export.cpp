#include "core/exchange/formats.h"

#include "core/exchange/prompty_syntax.h"
#include "core/exchange/yaml_text.h"
#include "core/prompt/placeholders.h"
#include "core/prompt/template.h"

#include <QLocale>

namespace pal::exchange {
namespace {

class PromptyWriter {
public:
    explicit PromptyWriter(const Template& source) : m_source(source) {
        for (const QString& name : QStringList{"question"} + source.inputs) {
            nameVariable(name);
        }
    }

    Converted write(const QList<Setting>& settings) {
        QString text = "---\n";
        if (!m_source.description.isEmpty()) {
            text += "description: " + headerText(m_source.description) + '\n';
        }
        text += metadata(settings);
        text += model();
        text += inputs();
        text += "template:\n  format:\n    kind: jinja2\n  parser:\n    kind: prompty\n---\n";
        QList<Message> messages = m_source.turns;
        for (Message& message : messages) {
            message.text = jinja(withoutRoleLines(stripLineBreaks(message.text).text));
        }
        m_losses.removeDuplicates();
        return {.text = text + transcript(messages), .losses = m_losses};
    }

private:
    void nameVariable(const QString& name) {
        static const QRegularExpression unfit(R"(\W|^(?=\d)|^(?=(?:[Tt]rue|[Ff]alse|[Nn]one|not|self)$))",
                                              QRegularExpression::UseUnicodePropertiesOption);
        QString variable = QString(name).replace(unfit, "_");
        while (variable != name && (m_source.inputs.contains(variable) || m_variables.values().contains(variable))) {
            variable += '_';
        }
        if (variable != name) {
            m_losses.append(QObject::tr("The input “%1” is named “%2”, as Jinja2 requires.").arg(name, variable));
        }
        m_variables[name] = variable;
    }

    QString headerText(const QString& text) {
        if (!isPromptyReference(text)) {
            return yamlString(text);
        }
        m_losses.append(QObject::tr("A space was put before “%1”, or Prompty would look it up.").arg(text));
        return yamlString(' ' + text);
    }

    /// What Prompty has no place for. Each setting is YAML in a string, where Prompty looks nothing up.
    QString metadata(const QList<Setting>& settings) {
        static const QStringList carried{"description", "inputs", "temperature", "max_tokens", "stop"};
        QStringList keys;
        QString lines;
        for (const Setting& setting : settings) {
            if (!carried.contains(setting.key)) {
                keys.append(setting.key);
                lines += "      " + setting.key + ": '" + QString(setting.yaml).replace('\'', "''") + "'\n";
            }
        }
        if (!keys.isEmpty()) {
            lines.prepend("    settings:\n");
            m_losses.append(QObject::tr("Prompty does not act on these settings, which are kept in its metadata: %1.")
                                .arg(keys.join(", ")));
        }
        if (const Stripped flat = stripLineBreaks(m_source.turns.first().text); flat.before + flat.after > 0) {
            lines += "    prefix: " + yamlString(QString(flat.before, '\n')) + '\n';
            lines += "    suffix: " + yamlString(QString(flat.after, '\n')) + '\n';
            m_losses.append(QObject::tr("Prompty does not send the line breaks at the prompt's start (%1) and end "
                                        "(%2), which are kept in its metadata.")
                                .arg(flat.before)
                                .arg(flat.after));
        }
        return lines.isEmpty() ? "" : "metadata:\n  pal:\n" + lines;
    }

    [[nodiscard]] QString model() const {
        return QString("model:\n  apiType: chat\n  options:\n    temperature: %1\n    maxOutputTokens: %2\n    "
                       "stopSequences: %3\n")
            .arg(QString::number(m_source.samplingTemperature(), 'f', QLocale::FloatingPointShortest),
                 QString::number(m_source.maxTokens), yamlStrings(m_source.stops.value_or(QStringList())));
    }

    QString inputs() {
        static const QMap<AnswerType, QString> kindFor{{AnswerType::Any, "string"},
                                                       {AnswerType::Text, "string"},
                                                       {AnswerType::Number, "float"},
                                                       {AnswerType::Integer, "integer"},
                                                       {AnswerType::Boolean, "boolean"}};
        QString lines = "inputs:\n";
        for (const QString& name : QStringList{"question"} + m_source.inputs) {
            const InputDetails details = m_source.inputDetails.value(name);
            if (!kindFor.contains(details.type)) {
                m_losses.append(
                    QObject::tr("The input “%1” is a string in Prompty, whatever its type here.").arg(name));
            }
            lines += "  - name: " + yamlString(m_variables[name]) +
                     "\n    kind: " + kindFor.value(details.type, "string") + '\n';
            if (!details.description.isEmpty()) {
                lines += "    description: " + headerText(details.description) + '\n';
            }
            // A default stays text, so that Prompty prints it as it is written.
            lines += details.defaultValue ? "    default: " + headerText(*details.defaultValue) + '\n'
                                          : "    required: true\n";
        }
        return lines;
    }

    /// Prompty finds roles after rendering, so no escape hides one.
    QString withoutRoleLines(QString text) {
        static const QRegularExpression otherBreak(R"([\x0b\x0c\x1c-\x1e\x{85}\x{2028}\x{2029}])");
        if (text.contains(otherBreak)) {
            m_losses.append(
                QObject::tr("Form feeds and Unicode line separators become line breaks, as Prompty makes them."));
        }
        QStringList lines = text.replace(otherBreak, "\n").split('\n');
        for (QString& line : lines) {
            if (matchPromptyRole(line).hasMatch()) {
                m_losses.append(QObject::tr("The line “%1” lost its colon, or it would start a message in Prompty.")
                                    .arg(line.trimmed()));
                line.remove(line.lastIndexOf(':'), 1);
            }
        }
        return lines.join('\n');
    }

    [[nodiscard]] QString jinja(const QString& text) const {
        static const QRegularExpression opensTag(R"(\{(?=[{%#]|\z))");
        const auto escaped = [](QString plain) { return plain.replace(opensTag, "{{ '{' }}"); };
        QString written;
        qsizetype done = 0;
        for (const Placeholder& placeholder : findPlaceholders(text, m_variables.keys())) {
            written +=
                escaped(text.sliced(done, placeholder.start - done)) + "{{" + m_variables[placeholder.name] + "}}";
            done = placeholder.start + placeholder.length;
        }
        return written + escaped(text.sliced(done));
    }

    const Template& m_source;
    QMap<QString, QString> m_variables; ///< Jinja2's name for each input.
    QStringList m_losses;
};

} // namespace

Converted writePrompty(const Template& source, const QList<Setting>& settings) {
    return PromptyWriter(source).write(settings);
}

} // namespace pal::exchange
